package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
)

// Verifies: REQ-STYLES, REQ-NOTHING-VANISHES
func TestSheetsAreReadAsPeopleLayThemOut(t *testing.T) {
	t.Parallel()
	const (
		head  = "ID,Text,Parent\n"
		first = "REQ-1,It shall stop.,SYS-1\n"
		next  = "REQ-2,It shall ring.,SYS-2\n"
		both  = "REQ-1 SYS-1 | REQ-2 SYS-2"
	)
	for name, c := range map[string]struct {
		rows, merged string
		// at gives the rows of REQ-1 and REQ-2.
		at, links string
	}{
		"title rows":   {"Pump\nSoftware requirements\n\n" + head + first + next, "A1:C1", "5 6", both},
		"empty rows":   {"\n" + head + "\n" + first + ",,\n\n" + next, "", "4 7", both},
		"section rows": {head + "Dosing\n" + first + ",Alarms\n" + next, "A2:C2", "3 5", both},
		"a preamble": {
			"Document,SRS-001\nRevision,B2\nProject,PX-200,Site,H2\n\n" + head + first + next, "", "6 7", both,
		},
		"a preamble that is longer than the table": {
			"DOC-1,Plan\nDOC-2,Manual\nDOC-3,Label\n\n" + head + first + next, "", "6 7", both,
		},
		"a second header": {head + first + "\nParent,ID,Text\nSYS-2,REQ-2,It shall ring.\n", "", "2 5", both},
		"a merged ID": {
			head + first + ",It shall also say why.,SYS-2\n" + next, "A2:A3", "2 4", both + " | REQ-1 SYS-2",
		},
		"a row that carries on with a link": {head + first + ",,SYS-2\n" + next, "", "2 4", both + " | REQ-1 SYS-2"},
		"a merged link": {
			head + first + "REQ-2,It shall ring.,\n", "C2:C3", "2 3", "REQ-1 SYS-1 | REQ-2 SYS-1",
		},
		"the ID in the middle": {
			"No,Text,ID,Parent\n1,It shall stop.,REQ-1,SYS-1\n2,It shall ring.,REQ-2,SYS-2\n", "", "2 3", both,
		},
		"the ID after a link": {
			"Parent,Text,ID\nSYS-1,It shall stop.,REQ-1\nSYS-2,It shall ring.,REQ-2\n", "", "2 3", both,
		},
		"empty columns": {",," + head + ",," + first + ",," + next, "", "2 3", both},
		"no header":     {"REQ-1,It shall stop.\nREQ-2,It shall ring.\n", "", "1 2", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sheet := worksheet{name: "Needs", merged: strings.Fields(c.merged)}
			for row := range strings.SplitSeq(c.rows, "\n") {
				sheet.rows = append(sheet.rows, strings.Split(row, ","))
			}
			forms := []written{workbookOf("spec/a.xlsx", 0, sheet)}
			if c.merged == "" {
				forms = append(forms, written{files: files{"spec/a.csv": c.rows}})
			}
			for _, w := range forms {
				w.files["spec/system.md"] = "## SYS-1 Limit\n## SYS-2 Alarm\n"
				graph := newRepo(t, w.under(formatsConfig)).trace()
				rows := strings.Fields(c.at)
				expect(t, "items", describe(graph.Items, rowOfRequirement),
					fmt.Sprintf("REQ-1 %s It shall stop | REQ-2 %s It shall ring", rows[0], rows[1]))
				expect(t, "links", endsOf(graph), c.links)
				expect(t, "findings", findingsOf(graph.Findings), "")
			}
		})
	}
}

func rowOfRequirement(item *trace.Item) string {
	if item.Type != "requirement" {
		return ""
	}
	text, _, _ := strings.Cut(item.Text, ".")
	return fmt.Sprint(item.ID, " ", item.Line, " ", text)
}

// Verifies: REQ-SUSPECTS
func TestARemarkIsWatchedThoughAnotherSheetHasAnItemInItsRow(t *testing.T) {
	t.Parallel()
	remarking := func(remark string) written {
		return workbookOf("spec/a.xlsx", 0,
			worksheet{name: "Needs", rows: rowsOf(pumpSpecification().entries)},
			worksheet{name: "Notes", rows: [][]string{{"Name", "Value"}, {"Bolus", remark}}})
	}
	tm := firstRelease(t, remarking("5 mL").under(frozenFormatsConfig))
	tm.deliver(remarking("50 mL")).expectOpen("changed", "suspect spec/a.xlsx spec/a.xlsx")
}

// Verifies: REQ-NOTHING-VANISHES
func TestAnIDUnderNoHeadingIsReportedInEveryTable(t *testing.T) {
	t.Parallel()
	const reported = "broken-table-row REQ-1"
	for name, c := range map[string]struct{ rows, findings string }{
		"the last column":       {"ID,Text,\nREQ-1,It shall stop.,SYS-1", reported},
		"a middle column":       {"ID,,Text\nREQ-1,SYS-1,It shall stop.", reported},
		"a default heading":     {"ID,Column1,Text\nREQ-1,SYS-1,It shall stop.", reported},
		"a list":                {"ID,,Text\nREQ-1,SYS-1; SYS-2,It shall stop.", reported},
		"a range":               {"ID,,Text\nREQ-1,SYS-1 to SYS-2,It shall stop.", reported},
		"an ID and its title":   {"ID,,Text\nREQ-1,SYS-1 (Limit),It shall stop.", reported},
		"a row that carries on": {"ID,,Text\nREQ-1,,It shall stop.\n,SYS-1,It shall say why.", reported},
		"another heading":       {"ID,See,Text\nREQ-1,SYS-1,It shall stop.", ""},
		"a sentence":            {"ID,,Text\nREQ-1,SYS-1 is stricter,It shall stop.", ""},
		"its own ID":            {",Text\nREQ-1,It shall stop.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sheet, markdown := worksheet{name: "Needs"}, ""
			for row := range strings.SplitSeq(c.rows, "\n") {
				cells := strings.Split(row, ",")
				markdown += "| " + strings.Join(cells, " | ") + " |\n"
				if len(sheet.rows) == 0 {
					markdown += "|" + strings.Repeat("---|", len(cells)) + "\n"
				}
				sheet.rows = append(sheet.rows, cells)
			}
			for _, w := range []written{
				workbookOf("spec/a.xlsx", 0, sheet), {files: files{"spec/a.csv": c.rows}}, {files: files{"spec/a.md": markdown}},
			} {
				w.files["spec/system.md"] = "## SYS-1 Limit\n## SYS-2 Alarm\n"
				graph := newRepo(t, w.under(formatsConfig)).trace()
				expect(t, "findings", findingsOf(graph.Findings), c.findings)
			}
		})
	}
}
