package code

import (
	"errors"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/symbols"
)

// fuzzReader holds that any text of a file is read or is past a limit, and that its tests are apart and within it.
func fuzzReader(f *testing.F, path string, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed)
	}
	e := newTestExtractor(f)
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, "\r\x00") {
			t.Skip("decoding leaves neither")
		}
		file, err := e.Extract(path, text)
		if _, isPastLimit := errors.AsType[*limit.Error](err); isPastLimit {
			return
		}
		if err == nil {
			_, err = symbols.Read(path, text, e.code.Tests)
		}
		if err != nil {
			t.Fatal(err)
		}
		ids := map[string]bool{}
		for _, d := range file.Declarations {
			if ids[d.Item.ID] || d.Item.Line < 1 || d.Item.LastLine > strings.Count(text, "\n")+1 {
				t.Errorf("%s is declared twice, or outside its file: %+v", d.Item.ID, d.Item)
			}
			ids[d.Item.ID] = true
		}
	})
}

func FuzzGherkin(f *testing.F) {
	fuzzReader(f, "tests/a.feature",
		"# language: fr\n@REQ-1 # a\nFonctionnalité: a\n"+
			" text\nScénario: b\n Soit c\n ```\n d\n ```\n  # Tests: REQ-2\n",
		"Feature: REQ-1\nBackground:\n * a\n@b\nRule: c\n"+
			"Scenario Outline: <d>\n@REQ-2\nExamples: e\n|d|\n|f\\||\nScenaro: g")
}

func FuzzRobot(f *testing.F) {
	fuzzReader(f, "tests/a.robot",
		"*** Settings ***\nTest Tags  REQ-1\n...  a\n"+
			"Name  b\n*** Tasks ***\nA  [Tags]  -R*\n  [Documentation]  c\n  # d\n  ...  REQ-2",
		"| *Test Cases |\n| A | Log | b | # REQ-1\n"+
			"| | ... |\n*** Keywords ***\nB ${c}\n\t# Implements: REQ-2\n\t[Tags]\tREQ-3")
}

func FuzzSwift(f *testing.F) {
	fuzzReader(f, "tests/a.swift",
		"import A\n@Suite(\"REQ-1\", .tags(.req_2)) struct B { "+
			"@Test(arguments: [c(1)]) func `d e`(_ f: G<H>) { #expect(i) } }",
		"#if A\nclass B: XCTestCase { func testC() throws(D) { throw XCTSkip() } }\n"+
			"#endif\nextension M::B.C { var d: E { 1 } }")
}
