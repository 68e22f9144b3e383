package sheet_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/sheet"
)

// describe gives each row as its number and cells, with ^ before a merged one and @ before a line that differs.
func describe(s sheet.Sheet) string {
	var rows []string
	for _, row := range s.Rows {
		text := fmt.Sprint(row.Number)
		if row.Line != row.Number {
			text += fmt.Sprint("@", row.Line)
		}
		for i, cell := range row.Cells {
			if row.Merged != nil && row.Merged[i] {
				cell = "^" + cell
			}
			text += "<" + cell + ">"
		}
		rows = append(rows, text)
	}
	return strings.Join(rows, " ")
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func expectLimit(t *testing.T, err error, want string) {
	t.Helper()
	expectError(t, err, want)
	if _, isLimit := errors.AsType[*limit.Error](err); !isLimit {
		t.Errorf("%v is no limit", err)
	}
}

func TestText(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"empty":        {"", ""},
		"commas":       {"ID,Text\nR1,a;b|c", "1<ID><Text> 2<R1><a;b|c>"},
		"semicolons":   {"ID;Text\nR1;a, b, c\nR2;1,5\n", "1<ID><Text> 2<R1><a, b, c> 3<R2><1,5>"},
		"tabs":         {"ID\tUp\tText\nR1\t\t\"a, b\"\n", "1<ID><Up><Text> 2<R1><><a, b>"},
		"bars":         {"ID | Text\nR1 | a, b\n", "1<ID><Text> 2<R1><a, b>"},
		"one column":   {"ID\nR1\n", "1<ID> 2<R1>"},
		"sep=":         {"sep=:\nID:a,b\n", "1@2<ID><a,b>"},
		"a title":      {"Pump, v2\n\nID;Text\nR1;a, b\nR2;c, d\n", "1<Pump, v2> 3<ID><Text> 4<R1><a, b> 5<R2><c, d>"},
		"ragged rows":  {"ID,Up,Text\nR1,A;B\n,,\nR2,C;D,x,y,\n", "1<ID><Up><Text> 2<R1><A;B> 4<R2><C;D><x><y>"},
		"line breaks":  {"R1,\"a\n\"\"b\"\", c\"\nR2, \"d\" \n", "1<R1><a\n\"b\", c> 2@3<R2><d>"},
		"inches":       {"R1,5\" pipe\nR2,6\"\n", `1<R1><5" pipe> 2<R2><6">`},
		"a quotation":  {"R1,\"Off\" is safe,\"b\"\nR2,\"On\" too,c", `1<R1><"Off" is safe><b> 2<R2><"On" too><c>`},
		"inner quotes": {"R1,\"say \"stop\" now, twice\",b\n", `1<R1><say "stop" now, twice><b>`},
		"listed IDs":   {"R1,\"R7\nR8\",x\n", "1<R1><R7\nR8><x>"},
	} {
		t.Run(name, func(t *testing.T) {
			sheets, err := sheet.ParseText(c.text)
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(sheets[0]); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestOpenQuoteIsRefused(t *testing.T) {
	for _, text := range []string{
		"ID,Text\nR1,\"open\nR2,b\n",
		"ID;Text\nR1;\"open, a\nR2;\"b\"\n",
		"ID,Text\nR1,\"open\nR2,a pipe of 5\"\n",
		"ID,Up,Text\nR1,\",a\nR2,\",b\n",
	} {
		_, err := sheet.ParseText(text)
		expectError(t, err, "at line 2 is not closed")
	}
}

func TestTextWithTooManyCells(t *testing.T) {
	_, err := sheet.ParseText(strings.Repeat(",", 3_000_000))
	expectLimit(t, err, "cells")
}

func FuzzParseText(f *testing.F) {
	f.Add("sep=;\nID;Text\nR1;\"a\n\"\"b\"\"\"\n")
	f.Add("R1,\"a\" b, \"c\"\t|\n")
	f.Fuzz(func(t *testing.T, text string) {
		sheets, err := sheet.ParseText(text)
		if err != nil {
			return
		}
		kept := 0
		for _, row := range sheets[0].Rows {
			kept += strings.Count(strings.Join(row.Cells, ""), "7")
		}
		if kept != strings.Count(text, "7") && !strings.Contains(text, "=7") {
			t.Errorf("text is lost from %q", text)
		}
	})
}
