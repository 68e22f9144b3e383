package prose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// stylesText holds for the safe elements that go within a line and need closing.
func stylesText(element string) bool {
	switch element {
	case "a", "abbr", "b", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd", "mark", "q", "ruby",
		"s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var":
		return true
	}
	return false
}

// isSafe holds for the tags that are set. One that was meant to run something is shown as written instead.
func isSafe(p piece) bool {
	isHandler := func(a html.Attribute) bool { return strings.HasPrefix(a.Key, "on") }
	if (!p.opens() && p.Type != html.EndTagToken) || slices.ContainsFunc(p.Attr, isHandler) {
		return false
	}
	switch p.Data {
	case "blockquote", "br", "caption", "center", "col", "colgroup", "dd", "details", "div", "dl", "dt",
		"figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "img", "li", "ol", "p", "picture", "pre",
		"rp", "rt", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul", "wbr":
		return true
	case "source":
		return p.attribute("srcset") != "" // The picture's img is shown in its place.
	}
	return stylesText(p.Data)
}

// tag writes a safe tag anew. Nothing of what was written is copied but checked or escaped values.
func (r *rewriter) tag(p piece, inLink bool) string {
	name, attributes := p.Data, layoutOf(p)
	switch name {
	case "br", "wbr":
		return "<" + name + ">"
	case "picture", "source":
		return ""
	case "img":
		if !p.opens() {
			return ""
		}
		return r.image(strings.TrimSpace(p.attribute("src")), p.attribute("alt"), attributes, inLink)
	case "a":
		return r.linkTag(p, inLink)
	case "details":
		attributes += " open" // What is folded would be missed, and left out of a print.
	case "table":
		attributes += ` tabindex="0"`
	case "h1":
		name = "h2" // The page has its own title.
	case "font":
		name = "span"
	}
	r.needsBalance = true
	if !p.opens() {
		return "</" + name + ">"
	}
	return "<" + name + attributes + ">"
}

// linkTag gives nothing for an anchor that only has a name.
func (r *rewriter) linkTag(p piece, inLink bool) string {
	written := strings.TrimSpace(p.attribute("href"))
	markup := r.linkEnd
	r.linkEnd = ""
	if p.opens() && written != "" && !inLink {
		var opening string
		opening, r.linkEnd = linkAround(written, r.destination(written))
		markup += opening
		r.needsBalance = true
	}
	return markup
}

var (
	smallNumber = regexp.MustCompile(`^\d{1,4}$`)
	length      = regexp.MustCompile(`^[1-9]\d{0,3}(%|px)?$`)
	alignment   = regexp.MustCompile(`^(?i:left|center|right)$`)
	numbering   = regexp.MustCompile(`^[1aAiI]$`)
)

// layoutOf returns the attributes that are kept. None can hide text or move it out of its place.
func layoutOf(p piece) string {
	var kept string
	keep := func(name string, valid *regexp.Regexp) {
		if value := p.attribute(name); valid.MatchString(value) {
			kept += " " + name + `="` + value + `"`
		}
	}
	switch p.Data {
	case "img":
		keep("width", length)
		keep("height", length)
	case "td", "th":
		keep("colspan", smallNumber)
		keep("rowspan", smallNumber)
	case "ol":
		keep("start", smallNumber)
		keep("type", numbering)
	case "li":
		keep("value", smallNumber)
	}
	if align := p.attribute("align"); p.Data != "img" && alignment.MatchString(align) {
		kept += ` style="text-align:` + align + `"`
	}
	if title := p.attribute("title"); title != "" {
		kept += ` title="` + html.EscapeString(title) + `"`
	}
	return kept
}

// anchorOf returns the anchor that a tag names, or "".
func anchorOf(p piece) string {
	name := p.attribute("id")
	if p.Data == "a" {
		name = cmp.Or(p.attribute("name"), name)
	}
	if name == "" {
		return ""
	}
	return Anchor(name)
}

// namedAnchor writes the anchor that a tag names, the first time that it is named.
func (r *rewriter) namedAnchor(p piece) string {
	id := anchorOf(p)
	if !r.unplaced[id] {
		return ""
	}
	delete(r.unplaced, id)
	return `<span id="` + html.EscapeString(id) + `"></span>`
}
