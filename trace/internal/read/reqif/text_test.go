package reqif

import "testing"

type textCase struct{ xhtml, markdown, plain string }

func textCases() []textCase {
	return []textCase{
		{
			"<p>One\n  two</p><p>1. a &lt;b&gt;<br/>c&#160;d<br/></p>",
			"One two\n\n1\\. a \\<b\\>  \nc d", "One two 1. a <b> c d",
		},
		{"a<b> b <i>c</i></b><b> d </b>e", "a **b *c* d** e", "a b c d e"},
		{`<span style="text-decoration: line-through">not</span> 10<sup>3</sup>`, "~~not~~ 10^(3)", "~~not~~ 10^(3)"},
		{"<code>a*b</code> <tt>`</tt>", "`a*b` `` ` ``", "a*b `"},
		{`<a href="a (1).html">see</a>`, "[see](a%20%281%29.html)", "see (a (1).html)"},
		{
			"<ol> <li>a<ul><li>b</li></ul></li> <li>c</li><ul><li>d</li></ul></ol>",
			"1. a\n   \n   - b\n2. c\n   - d", "a b c d",
		},
		{"<h2>H</h2><blockquote>q<br/>r</blockquote><hr/>", "## H\n\n> q  \n> r\n\n***", "H q r"},
		{"<pre>\n a\n```</pre><pre><del>b</del></pre>", "````\n a\n```\n````\n\n~~b~~", "a ``` ~~b~~"},
		{
			`<table><caption>T</caption><tr><td rowspan="2">a</td><td>b|</td></tr>` +
				`<tbody><tr><td colspan="2"><p>c</p><p>d</p></td></tr></tbody></table>`,
			"T\n\n| a | b\\| |  |\n| --- | --- | --- |\n|  | c<br>d |  |", "T a | b| | c d |",
		},
		{
			"<table><tr><td><table><tr><td>a</td><td>b</td></tr></table></td></tr></table>",
			"| a \\| b |\n| --- |", "a | b | |",
		},
		{
			`<object data="a.ole" type="text/rtf"><object data="a.png">Plot</object></object>`,
			"[attached text/rtf](a.ole) ![Plot](a.png)", "(a.ole) (a.png) Plot",
		},
		{"<blink>kept</blink><![CDATA[ <too>]]>", `kept \<too\>`, "kept <too>"},
	}
}

func TestXHTML(t *testing.T) {
	for _, c := range textCases() {
		object := need("_a", xhtml("ReqIF.Text", c.xhtml), xhtml("Note", c.xhtml))
		item := parsed(t, document(usualTypes(), object)).Parts[0].Item
		if item.Text != c.markdown || item.Fields[0].Value != c.plain {
			t.Errorf("%s:\ngot  %q, %q\nwant %q, %q", c.xhtml, item.Text, item.Fields[0].Value, c.markdown, c.plain)
		}
	}
}
