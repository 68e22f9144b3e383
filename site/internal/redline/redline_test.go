package redline

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

func TestWords(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"within 200 ms.", "within 250 ms.", "within <del>200</del> <ins>250</ins> ms."},
		{"one two\nthree", "one\ntwo three", "one\ntwo three"},
		{"see REQ-1, now", "see REQ-10, now", "see <del>REQ-1</del> <ins>REQ-10</ins>, now"},
		{"a < b", "a > b", "a <del>&lt;</del> <ins>&gt;</ins> b"},
		{"A, B\nC", "A\nC", "A<del>, B</del>\nC"},
		{"", "<b>", "<ins>&lt;b&gt;</ins>"},
		{"記録を三日間保存する", "記録を五日間保存する", "記録を<del>三</del><ins>五</ins>日間保存する"},
		{"サーバーはREQ-1を", "サーバはREQ-2を", "サーバ<del>ー</del>は<del>REQ-1</del><ins>REQ-2</ins>を"},
		{"```\nif a:\n  b\n```", "```\nif a:\nb\n```", "```\nif a:\n<del>↵··</del> <ins>↵</ins>b\n```"},
		{"x\n\n    a  b", "x\n\n    a\tb", "x\n\n    a<del>··</del><ins>→</ins>b"},
		{"run `rm -r /a`", "run `rm -r / a`", "run `rm -r /<ins>·</ins>a`"},
		{"```\na \n```\nb  c", "```\na\n```\nb c", "```\na\n```\nb c"},
		{"- a\n\n    b c", "- a\n\n    b\n    c", "- a\n\n    b\n    c"},
		{"gone", "", "<del>gone</del>"},
	} {
		if got := string(HTML(report.Redline(c.before, c.after))); got != c.want {
			t.Errorf("%q to %q gives %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestAChangeInALongTextIsNeverLost(t *testing.T) {
	for _, words := range []int{1000, 100_000} {
		same := strings.Repeat("word ", words)
		got := string(HTML(report.Redline(same+"shall "+same, same+"may "+same)))
		if !strings.Contains(got, "<del>shall</del> <ins>may</ins>") || !strings.Contains(got, "unchanged words") || len(got) > 2000 {
			t.Errorf("among %d words: %.3000s", words, got)
		}
	}
}
