package compat_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tracemark/tracemark/trace/report"
)

func refersTo(reference string) string {
	return fmt.Sprintf("openapi: 3.1.0\npaths: {/a: {get: {responses: {'200': {content: {a/b: {schema: {$ref: %q}}}}}}}}\n", reference)
}

// Verifies: REQ-CONTRACTS
func TestWhatBecomesOfAWholeContract(t *testing.T) {
	const swagger = "swagger: '2.0'\ninfo: {title: A}\nbasePath: /a\n"
	api := files{"api.yaml": petStore}
	for name, c := range map[string]struct {
		before, after files
		want          string
	}{
		"added":                       {files{}, api, "compatible contract-added"},
		"deleted":                     {api, files{}, "breaking contract-removed"},
		"added, and unreadable":       {files{}, files{"a.proto": "message {"}, "unknown unreadable"},
		"no longer parses":            {api, files{"api.yaml": petStore + "\t- ]"}, "unknown unreadable"},
		"did not parse":               {files{"api.yaml": petStore + "\t- ]"}, api, "unknown unreadable"},
		"a key twice":                 {api, files{"api.yaml": petStore + "paths: {}\n"}, "unknown unreadable"},
		"two documents":               {api, files{"api.yaml": petStore + "---\n" + petStore}, "unknown unreadable"},
		"binary":                      {files{"openapi.json": `{"openapi": "3.0.0"}`}, files{"openapi.json": "\x00"}, "unknown unreadable"},
		"emptied":                     {api, files{"api.yaml": ""}, "breaking contract-removed"},
		"no longer says what":         {api, files{"api.yaml": petStore[len("openapi: 3.0.3"):]}, "incomparable format-changed"},
		"another format":              {files{"api.yaml": swagger}, api, "incomparable format-changed"},
		"prose in OpenAPI 2":          {files{"api.yaml": swagger}, files{"api.yaml": strings.Replace(swagger, "A", "B", 1)}, ""},
		"more in OpenAPI 2":           {files{"api.yaml": swagger}, files{"api.yaml": strings.Replace(swagger, "/a", "/b", 1)}, "unknown not-modelled"},
		"a language that is not read": {files{"a.thrift": "struct A {}"}, files{"a.thrift": "struct B {}"}, "unknown format-not-read"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, compare(t, c.before, c.after), c.want) })
	}
}

func TestFilesThatOnlyMentionAFormatAreNoContracts(t *testing.T) {
	if got := compare(t, files{}, files{
		"package-lock.json": `{"packages": {"x": {"dependencies": {"swagger": "2.0.0"}}}}`, ".github/workflows/openapi.yml": "on: push\n",
		"renovate.json": `{"$schema": "https://example.invalid/renovate.json"}`, "chart.yaml": "data: {{ x }\n  openapi: 3.0.0\n",
	}); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

// Verifies: REQ-CONTRACTS
func TestAChangeInAReferencedFileAloneIsJudged(t *testing.T) {
	base := files{
		"api/root.yaml": refersTo("parts/my%20pet.yaml"), "api/parts/my pet.yaml": "type: object\nproperties: {tag: {$ref: '../../shared.json#/a~1b'}}\n",
		"shared.json": `{"a/b": {"type": "string"}}`,
	}
	got := compare(t, base, with(base, files{"shared.json": `{"a/b": {"type": "integer"}}`}))
	expect(t, got, "breaking type-changed a/b")
	if c := got[0]; len(got) != 1 || c.Path != "api/root.yaml" || c.Before == c.After || !slices.Equal(c.Files, []string{"api/parts/my pet.yaml", "api/root.yaml", "shared.json"}) {
		t.Errorf("got %+v", got)
	}
	after := with(base, nil)
	delete(after, "shared.json")
	expect(t, compare(t, base, after), "unknown reference-unresolved my pet")

	byID := files{"api.yaml": refersTo("https://example.invalid/id"), "id.schema.json": `{"$id": "https://example.invalid/id", "type": "string"}`}
	expectEdits(t, byID, []edit{{"by its $id", "string", "integer", "breaking type-changed id"}})
}

// Verifies: REQ-CONTRACTS
func TestReferencesStayInsideTheRepository(t *testing.T) {
	others := files{"../outside.yaml": "type: string", "outside.yaml": "type: string", "loop.yaml": "a: {$ref: '#/b'}\nb: {$ref: '#/a'}"}
	base := with(others, files{"api.yaml": refersTo("outside.yaml")})
	for _, reference := range []string{"../outside.yaml", "%2e%2e/outside.yaml", "/outside.yaml", "file:outside.yaml", "https://example.invalid/outside.yaml", "missing.yaml", "loop.yaml#/a"} {
		t.Run(reference, func(t *testing.T) {
			expect(t, compare(t, base, with(base, files{"api.yaml": refersTo(reference)})), "unknown reference-unresolved GET /a")
		})
	}
}

func TestAliasesAndRingsAreNotExpanded(t *testing.T) {
	bomb := "$schema: https://json-schema.org/draft/2020-12/schema\n$defs:\n  d0: &d0 {type: string}\n"
	for i := 1; i < 60; i++ {
		bomb += fmt.Sprintf("  d%d: &d%[1]d {properties: {a: *d%d, b: *d%[2]d}, x-more: [*d%[2]d, *d%[2]d], not: {$ref: '#/$defs/d%[1]d'}}\n", i, i-1)
	}
	if got := compare(t, files{"a.yaml": bomb}, files{"a.yaml": strings.Replace(bomb, "string", "integer", 1)}); got[0].Verdict != report.Breaking {
		t.Errorf("got %+v", got)
	}
	for name, text := range map[string]string{
		"a.schema.yaml": "a: &a [*a]", "a.schema.json": strings.Repeat("[", 1<<20),
	} {
		expect(t, compare(t, files{}, files{name: text}), "unknown unreadable")
	}
}

// Verifies: REQ-AS-SAVED
func TestAContractIsTheSameHoweverItIsSaved(t *testing.T) {
	base := with(with(shop(), library()), files{"api.yaml": petStore, "order.json": orderSchema, "migrations/1.sql": firstMigration, "Cargo.toml": "[package]\nname = 'a'\n"})
	saved := files{}
	for path, text := range base {
		var err error
		saved[path], err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		must(t, err)
	}
	got := compare(t, base, saved)
	expect(t, got, "")
	if len(got) != 8 || slices.ContainsFunc(got, func(c report.Contract) bool { return c.Before != c.After }) {
		t.Errorf("got %+v", got)
	}
}

// Verifies: REQ-CONTRACTS
func TestAKeywordThatNoRuleKnowsIsNeverCompatible(t *testing.T) {
	for path, text := range map[string]string{"api.yaml": petStore, "2.yaml": eventsVersion2, "3.yaml": eventsVersion3, "order.json": orderSchema} {
		// Each object in braces gets it in turn. Where users choose the keys, it is a new and empty member, which has a finding too.
		for _, brace := range regexp.MustCompile(`[ \[]\{`).FindAllStringIndex(text, -1) {
			before, after := text[:brace[1]], text[brace[1]:]
			if strings.HasSuffix(before, "info: {") || strings.HasPrefix(after, "type: string, readOnly") {
				continue
			}
			got := compare(t, files{path: text}, files{path: before + `"novel": {}, ` + after})[0]
			if !slices.ContainsFunc(got.Findings, func(f report.ContractFinding) bool {
				return f.Verdict != report.Compatible || strings.HasSuffix(f.Code, "-added")
			}) {
				t.Errorf("%s: it passes in line %d, before %.30q", path, 1+strings.Count(before, "\n"), after)
			}
		}
	}
}

// FuzzCompare asks that no text crashes a comparison, and that none breaks what it leaves as it was.
func FuzzCompare(f *testing.F) {
	base := with(with(shop(), library()), files{
		"api.yaml": petStore, "2.yaml": eventsVersion2, "3.yaml": eventsVersion3, "order.json": orderSchema, "migrations/1.sql": firstMigration,
		"package.json": `{"name": "a", "bin": "b", "exports": {"./a": {"import": "c"}}}`, "pyproject.toml": "[project]\ndependencies = ['a[b]>=1; c']",
		"Cargo.toml":    "[dependencies]\na = { optional = true }\n[features]\nb = ['a/c', 'dep:a']",
		"edition.proto": `edition = "2024"; option features = { [pb.cpp] { string_type: CORD } enum_type: CLOSED };`,
	})
	for path, text := range base {
		f.Add(path, text)
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		if base[path] == "" {
			return
		}
		compare(t, files{path: base[path]}, files{path: text})
		compare(t, files{path: text}, files{path: base[path]})
		for _, c := range compare(t, files{path: text}, files{path: text + "\n"}) {
			if c.Verdict == report.Breaking && strings.HasSuffix(text, "\n") {
				t.Errorf("got %+v", c)
			}
		}
	})
}
