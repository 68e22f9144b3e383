package prose

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

type known struct{}

func (known) ID(word string) string {
	if slices.Contains([]string{"R-1", "R_2_a", "req~a~1", "auth/R-3"}, word) {
		return "id"
	}
	return ""
}

func (known) Link(destination string) string  { return map[string]string{"b.md": "page"}[destination] }
func (known) Image(destination string) string { return map[string]string{"a.png": "copy"}[destination] }

func convert(source string, marks ...Mark) string {
	out, _ := NewConverter().HTML(Text{Source: source, Resolver: known{}, Marks: marks, Limit: 1 << 20})
	return strings.TrimSpace(string(out))
}

func TestHTML(t *testing.T) {
	for source, want := range map[string]string{
		"R-1, R-10, R-1.2 and R-1.":   `<a href="id">R-1</a>, R-10, R-1.2 and <a href="id">R-1</a>.`,
		"R_2_a req~a~1 ~~old~~":       `<a href="id">R_2_a</a> <a href="id">req~a~1</a> <del>old</del>`,
		"auth/R-3 R-1/R-9 見てR-1を":     `<a href="id">auth/R-3</a> <a href="id">R-1</a>/R-9 見て<a href="id">R-1</a>を`,
		"`R-1 <b>`\nR-1\nnext":        "<code><a href=\"id\">R-1</a> &lt;b&gt;</code>\n<a href=\"id\">R-1</a>\nnext",
		"[*R-1*](b.md)":               `<a href="page"><em>R-1</em></a>`,
		"[R-1](gone.md)":              `<span class="absent" title="Not in this site: gone.md"><a href="id">R-1</a></span>`,
		"![](a.png) a<br>b <u>":       `<img src="copy" alt="a.png"> a<br>b <code class="raw">&lt;u&gt;</code>`,
		"![a \"b\"](http://h.test/a)": `<span class="no-image">Image not included: <a href="http://h.test/a">a &#34;b&#34;</a></span>`,
	} {
		if got := convert(source); got != "<p>"+want+"</p>" {
			t.Errorf("%q gives\n%s, want\n<p>%s</p>", source, got, want)
		}
	}
}

func TestMarksGoBesideTheirLines(t *testing.T) {
	got := convert("# *A*\n\n|h|\n|-|\n|**B**|\n\nx\nC", Mark{1, "[1]"}, Mark{5, "[2]"}, Mark{8, "[3]"}, Mark{99, "[4]"})
	for _, want := range []string{"[1]<h2>", "<td>[2]<strong>", "x\n[3]C</p>\n[4]"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

func TestHeadingsHaveTheAnchorsOfMarkdownHosts(t *testing.T) {
	headings, _ := NewConverter().Outline("# R-1 — A `b`!\n# x\n# x\n# x-1\n# x\n")
	var got []string
	for _, h := range headings {
		got = append(got, h.Anchor)
	}
	if want := []string{"h-r-1--a-b", "h-x", "h-x-1", "h-x-1-1", "h-x-2"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSplit(t *testing.T) {
	for document, want := range map[string][]Part{
		"a\nb\nc\nd\n# e\nf\ng":        {{"a\nb\nc\nd\n", 1, 0}, {"# e\nf\ng", 5, -4}},
		"|h|\n|-|\n|1|\n|2|\n|3|\n|4|": {{"|h|\n|-|\n|1|\n|2|\n|3|\n", 1, 0}, {"|h|\n|-|\n|4|", 6, -3}},
		"```\n1\n2\n3\n# 4\n5\n```":    {{"```\n1\n2\n3\n# 4\n", 1, 0}, {"```\n5\n```", 6, -4}},
		"---\nid: R-1\n---\ntext":      {{"~~~~~~\nid: R-1\n~~~~~~\ntext", 1, 0}},
	} {
		if got := Split(document, 5, func(int, string) int { return 1 }); !slices.Equal(got, want) {
			t.Errorf("%q gives %+v, want %+v", document, got, want)
		}
	}
}

// FuzzHTML holds that no text can bring an element, an attribute or an address of its own into a page.
func FuzzHTML(f *testing.F) {
	for _, seed := range []string{
		"<script>a</script>", "<a href=x onclick=y>", "[a](javascript:b)", "[a](<java\tscript:b>)", "[a](&#106;avascript:b)", "<vbscript:a>", "<a@b.test>",
		"![a](data:image/png;base64,AA)", "[a]: javascript:b\n\n[a]", "```\"><b>\n```", "[![a](http://h.test)](b.md)", "|a|\n|:-:|\n|`<b>`|", strings.Repeat(">", 2000),
	} {
		f.Add(seed)
	}
	for _, seed := range hostileHTML() {
		f.Add(seed)
	}
	elements := strings.Fields(`a p em strong del code pre span img br hr ul ol li blockquote table thead tbody tr th td
		h2 h3 h4 h5 h6 abbr b cite dfn i ins kbd mark q ruby s samp small strike sub sup tt u var caption center col
		colgroup dd details div dl dt figcaption figure rp rt summary tfoot wbr`)
	attributes := strings.Fields(`href src alt class title tabindex start style width height colspan rowspan type value
		open id role aria-label`)
	f.Fuzz(func(t *testing.T, source string) {
		out := convert(source)
		staysInside(t, out)
		for tokens := html.NewTokenizer(strings.NewReader(out)); tokens.Next() != html.ErrorToken; {
			token := tokens.Token()
			safe := token.Type == html.TextToken || slices.Contains(elements, token.Data)
			for _, a := range token.Attr {
				scheme, _, _ := strings.Cut(strings.ToLower(a.Val), ":")
				safe = safe && slices.Contains(attributes, a.Key) && (a.Key != "src" || a.Val == "copy") &&
					(a.Key != "href" || strings.HasPrefix(a.Val, "#fn-") || slices.Contains([]string{"id", "page", "http", "https", "mailto"}, scheme))
			}
			if !safe {
				t.Fatalf("%s in %s", token, out)
			}
		}
	})
}
