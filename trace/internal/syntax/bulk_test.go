package syntax

import (
	"strings"
	"testing"
)

// Verifies: REQ-LIMITS
func TestOnlyTheTablesOfNumbersInALargeFileAreBlanked(t *testing.T) {
	row, blankRow := " 0x1F, -2.5e3f, 7,\n", strings.Repeat(" ", 18)+"\n"
	file := func(row string) string {
		rows := strings.Repeat(row, 150_000)
		return "int t[] = {1," + rows + " 1+name, f(2, 3)," + rows + "4};"
	}
	if got, err := Thinned(file(row)); err != nil || got != file(blankRow) {
		t.Errorf("the tables are not blanked, or more is: %v", err)
	}
	small := "{" + strings.Repeat(row, 100) + "}"
	if got, err := Thinned(small); err != nil || got != small {
		t.Errorf("a small file becomes %q, %v", got, err)
	}
}

// Verifies: REQ-LIMITS
func TestAFileOfTooManyTokensIsRefused(t *testing.T) {
	atTheLimit := strings.Repeat("name; ", 1_000_000)
	if _, err := Thinned(atTheLimit); err != nil {
		t.Error(err)
	}
	if _, err := Thinned(atTheLimit + "a"); err == nil || !strings.Contains(err.Error(), "2000000 words and signs") {
		t.Errorf("the error is %v", err)
	}
}

// Verifies: REQ-LIMITS
func TestMinifiedAndHugeFilesAreNotMended(t *testing.T) {
	for text, want := range map[string]bool{
		strings.Repeat("f(a);", 100): false, strings.Repeat("f(a);\n", 100_000): false,
		strings.Repeat("f(a);", 10_000): true, strings.Repeat("f(a);\n", 200_000): true,
	} {
		if isBulky(text) != want {
			t.Errorf("for %d bytes that start with %q, bulky is not %v", len(text), text[:6], want)
		}
	}
}
