package params

import "testing"

func TestPathsAreJudgedByTheirText(t *testing.T) {
	for _, path := range []string{"..", "../a", "a/../../b", `a\..\b`, "/a", `\\host\a`, `C:\a`, "c:/a", " /a", "R-1, ../a", "../a::test"} {
		if err := checkPaths(path); err == nil {
			t.Errorf("%q is let through", path)
		}
	}
	for _, path := range []string{".", "./a", "a..b", "..a/b..", "sibling:R-1", "a.test.js::refuses ../ and, /x", "R-1, R-2"} {
		if err := checkPaths(path); err != nil {
			t.Errorf("%q: %v", path, err)
		}
	}
}
