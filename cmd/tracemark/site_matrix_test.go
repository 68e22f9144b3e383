package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/sebdah/goldie/v2"
	"github.com/xuri/excelize/v2"
)

// Verifies: REQ-SAME-BYTES
func TestGoldenMatrices(t *testing.T) {
	t.Parallel()
	golden := goldie.New(t, goldie.WithFixtureDir("../../testdata/golden"), goldie.WithNameSuffix(""))
	dir := troubledService(t)
	golden.Assert(t, "matrix.csv", run(t, dir, 0, "export matrix --format csv --results junit.xml --no-provenance"))
	golden.Assert(t, "matrix.md", run(t, dir, 0, "export matrix --format markdown --no-provenance"))
	schema, err := jsonschema.NewCompiler().Compile("../../docs/schema/matrix.json")
	must(t, err)
	for _, commandLine := range []string{"export matrix --results junit.xml", "-C ../client export matrix", "-C ../ledger export matrix"} {
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(run(t, dir, 0, commandLine)))
		must(t, err)
		must(t, schema.Validate(document))
	}
}

func records(t *testing.T, content []byte) [][]string {
	t.Helper()
	all, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(content, []byte("\uFEFF")))).ReadAll()
	must(t, err)
	return all
}

func sheetOf(t *testing.T, workbook []byte, name string) [][]string {
	t.Helper()
	book, err := excelize.OpenReader(bytes.NewReader(workbook))
	must(t, err)
	defer book.Close()
	rows, err := book.GetRows(name)
	must(t, err)
	return rows
}

func hasCell(rows [][]string, part string) bool {
	return slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.Contains(cell, part) })
}

func TestAFormulaStaysText(t *testing.T) {
	t.Parallel()
	dir := hostileProject(t)
	cells := slices.Concat(records(t, run(t, dir, 0, "export matrix --format csv"))...)
	if !slices.Contains(cells, "'=1+1") || !slices.Contains(cells, "'@SUM(1)") {
		t.Errorf("the CSV holds %q", cells)
	}
	workbook := run(t, dir, 0, "export matrix --format xlsx")
	if cells := slices.Concat(sheetOf(t, workbook, "Matrix")...); !slices.Contains(cells, "=1+1") {
		t.Errorf("the workbook holds %q", cells)
	}
	archive, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	must(t, err)
	for _, number := range "123" {
		sheet, err := fs.ReadFile(archive, "xl/worksheets/sheet"+string(number)+".xml")
		must(t, err)
		folder{"sheet": string(sheet)}.shows(t, "sheet", `state="frozen"`, "<autoFilter", `customWidth="1"`)
		if bytes.Contains(sheet, []byte("<f>")) {
			t.Errorf("sheet %c has a formula", number)
		}
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestEveryFormatOfTheMatrixSaysWhatWasNotRead(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(example(t), "service")
	must(t, os.Remove(filepath.Join(dir, "../ledger/agreement.md")))
	folder{"docs/req/lost.md": "#\x00 \x00R\x00"}.writeTo(t, dir)
	workbook := run(t, dir, 0, "export matrix --format xlsx")
	site := readFolder(t, buildSite(t, dir, ""))
	if site["matrix.xlsx"] != string(workbook) || site["matrix.csv"] != string(run(t, dir, 0, "export matrix --format csv")) {
		t.Error("the site's files are not those of export")
	}
	for format, rows := range map[string][][]string{
		"xlsx":     slices.Concat(sheetOf(t, workbook, "Findings"), sheetOf(t, workbook, "Provenance")),
		"csv":      records(t, []byte(site["matrix.csv"])),
		"markdown": {{string(run(t, dir, 0, "export matrix --format markdown"))}},
		"json":     {{string(run(t, dir, 0, "export matrix"))}},
		"site":     {{site["index.html"], site["findings.html"]}},
	} {
		if !hasCell(rows, "external agreement: NOT VERIFIED") || !hasCell(rows, "unreadable-file") {
			t.Errorf("%s lacks the notice or the finding: %q", format, rows)
		}
	}
}

func TestACellThatOverflowsSaysSo(t *testing.T) {
	t.Parallel()
	if rows := sheetOf(t, run(t, chainProject(t, 6000), 0, "export matrix --format xlsx"), "Matrix"); !hasCell(rows[1:2], "more, which the CSV has") {
		t.Errorf("the first row ends in %.100q", rows[1][7:])
	}
}
