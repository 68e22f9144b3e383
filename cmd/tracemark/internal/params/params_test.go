package params

import (
	"net/url"
	"reflect"
	"slices"
	"testing"
)

func TestPathsAreJudgedByTheirText(t *testing.T) {
	t.Parallel()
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

// A field that two parameters fill, or none, would silently ignore what was asked for.
func TestEachFieldOfAQueryHasOneParameter(t *testing.T) {
	t.Parallel()
	expectOneForEachField(t, Impact)
	expectOneForEachField(t, PrintedCheck)
	expectOneForEachField(t, Show)
	expectOneForEachField(t, Risk)
	expectOneForEachField(t, PrintedChange)
}

func expectOneForEachField[Query any](t *testing.T, takes func(*Query) List, notOffered ...string) {
	t.Helper()
	var query Query
	list := takes(&query)
	sent := url.Values{}
	for _, p := range list {
		sent.Add(p.Name, "1")
	}
	if err := list.ReadURL(sent.Encode()); err != nil {
		t.Fatal(err)
	}
	fields := reflect.ValueOf(query)
	for field, value := range fields.Fields() {
		if value.IsZero() && !slices.Contains(notOffered, field.Name) {
			t.Errorf("no parameter fills %T.%s", query, field.Name)
		}
	}
	if len(list)+len(notOffered) != fields.NumField() {
		t.Errorf("%T has %d fields and %d parameters", query, fields.NumField(), len(list))
	}
}
