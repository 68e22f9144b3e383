package prose

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestWhatAuthorsSee(t *testing.T) {
	for source, want := range map[string]string{
		"H<sub>2</sub>O m<SUP>2</SUP>":                       "H<sub>2</sub>O m<sup>2</sup>",
		`<img src="a.png" width="40" class="x" alt="A">`:     `<img src="copy" alt="A" width="40">`,
		`<img src="https://h.test/a.png">`:                   `Image not included: <a href="https://h.test/a.png">a.png</a>`,
		"<table><tr><td colspan=2 hidden>R-1</table>":        `<tr><td colspan="2"><a href="id">R-1</a></td></tr>`,
		`<a href="b.md">R-1</a> R-1`:                         `<a href="page">R-1</a> <a href="id">R-1</a>`,
		"<details><summary>S</summary>\n\n*a*\n\n</details>": "<details open=\"\"><summary>S</summary>\n<p><em>a</em></p>",
		`x <span style="display:none">seen</span>`:           "<span>seen</span>",
		"List<s> and <name>":                                 `List<code class="raw">&lt;s&gt;</code> and <code`,
		"<div>a <b":                                          "a &lt;b",
		"- [x] a\n- [ ] b":                                   `<li><span role="img" aria-label="not done">☐</span> b`,
		"- [x](b.md)":                                        `<a href="page">x</a>`,
		"See https://h.test/R-1. R-1":                        `<a href="https://h.test/R-1">https://h.test/R-1</a>. <a href="id">`,
		"www.h.test":                                         `<a href="http://www.h.test">www.h.test</a>`,
		"a[^1] [^2]\n\n[^1]: Note":                           `a<sup><a href="#fn-31">[1]</a></sup> [^2]`,
		"a\n\n[^unused]: Kept":                               "<span>[unused]</span><p>Kept</p>",
	} {
		if got := convert(source); !strings.Contains(got, want) {
			t.Errorf("%q gives\n%s, which lacks\n%s", source, got, want)
		}
	}
}

func TestMarksGoIntoRowsOfHTMLAndHideNoFootnote(t *testing.T) {
	source := "# A\n\na[^1]\n\n<table>\n<tr><td>B</td></tr>\n<tr>\n<td>C</td></tr>\n</table>\n\n[^1]: Note"
	got := convert(source, Mark{1, "{1}"}, Mark{6, "{2}"}, Mark{7, "{3}"})
	for _, want := range []string{"{1}<h2>", "<td>{2}B", "<td>{3}C", `href="#fn-31"`} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

func TestAValueKeepsItsSigns(t *testing.T) {
	for value, want := range map[string]string{
		`< 2*a*b \*`:            `&lt; 2*a*b \*`,
		"> 2*a*b m<sup>2</sup>": "<p>&gt; 2*a*b m<sup>2</sup></p>\n",
	} {
		if got := NewConverter().Value(Text{Source: value, Limit: 1000}); string(got) != want {
			t.Errorf("%q gives %q, want %q", value, got, want)
		}
	}
}

func TestAFootnoteFollowsItsText(t *testing.T) {
	notes := FootnotesIn("# A\n\n[^n]: First\nsecond\n\n    third\n\nOther\n\n[^m]: Unused\n")
	got, _ := NewConverter().HTML(Text{Source: "a[^N]", Footnotes: notes, Scope: "7-", Limit: 1000})
	want := `<p>a<sup><a href="#fn-7-6e">[N]</a></sup></p>` + "\n" +
		`<div class="footnote" id="fn-7-6e"><span>[n]</span><p>First` + "\nsecond</p>\n<p>third</p>\n</div>\n"
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestANamedAnchorIsWrittenOnceAndCannotTakeAnIDOfThePage(t *testing.T) {
	source := "# Top\n\n<a name=\"Main\"></a>a <a id=\"main\">b <a name=\"top\"></a>"
	got, _ := NewConverter().HTML(Text{Source: source, Whole: true, Limit: 1000})
	if want := "<h1 id=\"h-top\">Top</h1>\n<p><span id=\"h-main\"></span>a b </p>\n"; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestACutTableOfHTMLIsOpenedAgain(t *testing.T) {
	parts := Split("<table>\n<tr><td>1\n<tr><td>2\n</table>", 2, func(int, string) int { return 1 })
	if len(parts) != 2 || parts[1].Source != "<table>\n<tr><td>2\n</table>" {
		t.Errorf("got %+v", parts)
	}
}

func hostileHTML() []string {
	return []string{
		"</div></div></article></main>a", "<div><table><tr><td>a", "<ul><li><div><table><li>a</table></div></ul>",
		"<div><style>*{display:none}</style>", "<div><plaintext>", "<div><!-- a", "<p><b><s>a", "<svg><a href=x>a</a></svg>",
		`<a href=" javascript:a">b</a>`, `<img src="//h.test/a" srcset="//h.test/b">`, `<p align='left;color:red'>`,
		`<div title='"><script>'>`, "<div><base href=//h.test><meta http-equiv=refresh><iframe src=a></iframe><form>",
		"a[^\"><b>]\n\n[^\"><b>]: </div>", strings.Repeat("<div>\n", 2000), "![<b>[^a]</b>](a.png)",
	}
}

// staysInside fails if some HTML closes what is around it, or takes in what follows it.
func staysInside(t *testing.T, markup string) {
	t.Helper()
	page, err := html.Parse(strings.NewReader("<!doctype html><main><div>" + markup + "</div><footer>end</footer></main>"))
	if err != nil {
		return // It is nested too deeply for this parser.
	}
	main := page.LastChild.LastChild.FirstChild
	footer := main.FirstChild.NextSibling
	if footer == nil || footer.Data != "footer" || footer.FirstChild.Data != "end" {
		t.Fatalf("%s leaves its place", markup)
	}
}
