package paging_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tracemark/tracemark/cmd/tracemark/internal/server/paging"
)

type sample struct {
	Notices []string `json:"notices"`
	Passed  bool     `json:"passed"`
	Entries []entry  `json:"entries"`
	Text    string   `json:"text"`
}

type entry struct {
	Confidence string  `json:"confidence"`
	Text       string  `json:"text"`
	Inner      []entry `json:"inner"`
}

type page struct {
	sample
	Page paging.Page `json:"page"`
}

func take(t rapid.TB, whole *sample, request paging.Request) (p page, size int) {
	document, err := paging.Take(whole, request, []string{"/notices"})
	if err != nil {
		t.Fatal(err)
	}
	encoded, _ := json.Marshal(document)
	if err := json.Unmarshal(encoded, &p); err != nil {
		t.Fatal(err)
	}
	return p, len(encoded)
}

func drawText(t *rapid.T) string {
	return strings.Repeat(rapid.StringN(0, 5, -1).Draw(t, "text"), rapid.SampledFrom([]int{1, 1, 1, 1, 1, 1, 3000}).Draw(t, "times"))
}

func drawEntries(t *rapid.T, depth int) []entry {
	entries := make([]entry, rapid.IntRange(0, 7*depth).Draw(t, "entries"))
	for i := range entries {
		entries[i] = entry{"direct", drawText(t), drawEntries(t, depth-1)}
	}
	return entries
}

// at follows a pointer. On a page, each list on the way holds only the entry that it leads through.
func at(s *sample, pointer string, onPage bool) reflect.Value {
	v := reflect.ValueOf(s).Elem()
	for _, step := range strings.Split(pointer, "/")[1:] {
		switch index, err := strconv.Atoi(step); {
		case err != nil:
			v = v.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, step) })
		case onPage:
			v = v.Index(0)
		default:
			v = v.Index(index)
		}
	}
	return v
}

// Verifies: REQ-SERVERS
func TestFollowingEachCursorOnceYieldsTheWhole(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		whole := &sample{Notices: []string{"a", "b", "c"}, Passed: true, Entries: drawEntries(t, 2), Text: drawText(t)}
		limit := rapid.IntRange(0, 12).Draw(t, "limit")
		first, _ := take(t, whole, paging.Request{Limit: limit})
		got, cuts := first.sample, first.Page.Cut
		if first.Page.Complete != reflect.DeepEqual(&got, whole) {
			t.Fatalf("complete is %v", first.Page.Complete)
		}
		for ; len(cuts) > 0; cuts = cuts[1:] {
			if cuts[0].Next == "" {
				continue
			}
			next, _ := take(t, whole, paging.Request{Limit: limit, Cursor: cuts[0].Next})
			if !slices.Equal(next.Notices, whole.Notices) || !next.Passed || next.Page.Complete || next.Page.Digest != first.Page.Digest {
				t.Fatalf("a later page is %+v", next)
			}
			if have, more := at(&got, cuts[0].At, false), at(&next.sample, cuts[0].At, true); have.Kind() == reflect.String {
				have.SetString(have.String() + more.String())
			} else {
				have.Set(reflect.AppendSlice(have, more))
			}
			cuts = append(cuts, next.Page.Cut...)
		}
		if !reflect.DeepEqual(&got, whole) {
			t.Fatal("the pages do not add up")
		}
	})
}

func TestAPageStaysWithinItsBudget(t *testing.T) {
	t.Parallel()
	long := entry{"direct", strings.Repeat("x", 9000), nil}
	whole := &sample{Entries: slices.Repeat([]entry{{"direct", long.Text, slices.Repeat([]entry{long}, 12)}}, 30)}
	if p, size := take(t, whole, paging.Request{Limit: paging.MaxLimit}); size > paging.Budget || len(p.Entries) == 0 {
		t.Errorf("%d entries in %d bytes", len(p.Entries), size)
	}
}

func TestACursorServesOnlyItsOwnAnswer(t *testing.T) {
	t.Parallel()
	whole := &sample{Entries: make([]entry, 3), Text: "é"}
	first, _ := take(t, whole, paging.Request{Limit: 1})
	for _, place := range []string{":0", "/entries:3", "/entries:-1", "/entries/3/inner:0", "/entries/x/inner:0", "/entries/-1/text:0", "/text:1", "/passed:0", "/none:0", "x"} {
		cursor := fmt.Sprintf("%s:%s", first.Page.Digest, place)
		if _, err := paging.Take(whole, paging.Request{Cursor: cursor}, nil); err == nil || !strings.Contains(err.Error(), "not one that this answer gave") {
			t.Errorf("%s: %v", cursor, err)
		}
	}
	whole.Entries[2].Text = "changed"
	if _, err := paging.Take(whole, paging.Request{Cursor: first.Page.Cut[0].Next}, nil); err == nil || !strings.Contains(err.Error(), "start again") {
		t.Errorf("after a change: %v", err)
	}
}
