package prose

import "testing"

func TestStruckValue(t *testing.T) {
	if got, want := plainValue("~~5~~ <6 ~~a b~~ ~~", nil), "<del>5</del> &lt;6 <del>a b</del> ~~"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
