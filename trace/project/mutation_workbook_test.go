package project_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A workbook is no text. So each damage is done to a table in CSV, which is then saved as a workbook.
//
// Verifies: REQ-NOTHING-VANISHES
func TestNothingVanishesFromAWorkbook(t *testing.T) {
	t.Parallel()
	const table, workbook = "spec/system.csv", "spec/system.xlsx"
	root := validationRepos + "/formats"
	inText := newTrial(t, root)
	original, err := os.ReadFile(inText.path(table))
	inText.must(err)
	whole, err := savedAsWorkbook(string(original))
	inText.must(err)

	converted := t.TempDir()
	inText.must(os.CopyFS(converted, os.DirFS(root)))
	inText.must(os.Remove(filepath.Join(converted, table)))
	inText.must(os.WriteFile(filepath.Join(converted, workbook), []byte(whole), 0o666))
	inWorkbook := newTrial(t, converted)
	file := &place{trial: inWorkbook, role: wholeFile, path: workbook, text: whole}

	var counts [vanished + 1]int
	try := func(m, shown mutant) {
		got := inWorkbook.try(m)
		counts[got]++
		if got.isFalsePass(m.damage) {
			t.Errorf("false pass: %s: %s", m.damage, shown)
		}
	}
	for _, m := range file.moves() {
		try(m, m)
	}
	for _, at := range placesIn(inText) {
		if at.path != table || at.role == wholeFile {
			continue
		}
		for _, m := range at.mutants() {
			damaged, err := savedAsWorkbook(m.text)
			if err == nil && damaged != whole {
				try(mutant{place: file, damage: m.damage, text: damaged}, m)
			}
		}
	}
	t.Logf("unchanged: %d, check fails: %d, only the export differs: %d",
		counts[unchanged], counts[checkFails], counts[goldenDiffers])
	if counts[checkFails] < 100 {
		t.Errorf("only %d damages failed check", counts[checkFails])
	}
}

// savedAsWorkbook takes a title and a table. It fails if a quote or a separator is astray, which a workbook cannot have.
func savedAsWorkbook(text string) (string, error) {
	title, table, _ := strings.Cut(text, "\n")
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	sheet := worksheet{name: "System", rows: append([][]string{{title}}, rows...)}
	return workbookOf("saved", 0, sheet).files["saved"], err
}
