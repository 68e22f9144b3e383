package asciidoc

import (
	"cmp"
	"html"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

const (
	referencePattern = `<<[^<>\s][^<>]*>>|xref:[^\s\[]+(?:\[[^\[\]]*\])?`
	anchorPattern    = `\[\[([^\[\],\s]+)(?:,[^\[\]]*)?\]\]|anchor:([^\[\s:]+)\[[^\[\]]*\]|\[#([^\[\]\s]+)\]`
)

var (
	crossReference = lazy.Regexp(referencePattern)
	inlineAnchor   = lazy.Regexp(anchorPattern)
	inlineMarkup   = lazy.Regexp(referencePattern + "|" + anchorPattern + "|``.+?``|`[^`]+`" +
		`|\\[*_#+{<\[\x60]|&#?\w+;|\+\+\+.+?\+\+\+|\+\+[^+]+\+\+|\+[^+]+\+` +
		`|\*\*.+?\*\*|\*[^*]+\*|__.+?__|_[^_]+_|#[^#]+#` +
		`|(?:link:|image:|mailto:|https?://)[^\s\[<>]+(?:\[[^\[\]]*\])?|pass:\w*\[[^\[\]]*\]`)
)

// inline converts the text of a paragraph that starts at a line.
func (p *parser) inline(text string, number int) compose.Span {
	return p.convert(p.substitute(text, number))
}

// plainValue converts a field's value, in which a cross-reference stands for its ID.
func (p *parser) plainValue(text string, number int) string {
	text = strings.ReplaceAll(p.substitute(text, number), " +\n", " ")
	text = crossReference().ReplaceAllStringFunc(text, func(written string) string {
		_, id, _ := cutReference(written)
		return id
	})
	return p.convert(text).Plain
}

// convert is inline for text whose attributes are written out.
func (p *parser) convert(text string) compose.Span {
	return compose.Inline(compose.Squeeze(text), inlineMarkup(), p.span)
}

func (p *parser) span(match compose.Match) (compose.Span, bool) {
	text := match.Text
	switch {
	case text[0] == '\\':
		return compose.Text(text[1:]), true
	case text[0] == '&':
		return compose.Text(compose.Squeeze(html.UnescapeString(text))), true
	case text[0] == '<' || text[0] == 'x':
		target, id, label := cutReference(text)
		return p.link(label, id, target), true
	case text[0] == '[' || text[0] == 'a':
		return p.anchor(match), true
	case strings.ContainsAny(text[:1], "`+*_#"):
		return p.formatted(match)
	}
	return p.inlineMacro(text), true
}

// cutReference parts "<<target,label>>" or "xref:target[label]". The ID is the target without its file.
func cutReference(written string) (target, id, label string) {
	if macro, isMacro := strings.CutPrefix(written, "xref:"); isMacro {
		target, label, _ = strings.Cut(strings.TrimSuffix(macro, "]"), "[")
	} else {
		target, label, _ = strings.Cut(strings.Trim(written, "<>"), ",")
	}
	target, label = strings.TrimSpace(target), strings.TrimSpace(label)
	file, id, hasFile := strings.Cut(target, "#")
	if hasFile || strings.HasSuffix(target, ".adoc") {
		return target, cmp.Or(id, file), label
	}
	return "#" + target, target, label
}

// anchor shows a traced ID, unless the text beside it does.
func (p *parser) anchor(match compose.Match) compose.Span {
	names := inlineAnchor().FindStringSubmatch(match.Text)
	id := names[1] + names[2] + names[3]
	isBeside := strings.HasPrefix(strings.TrimLeft(match.After, " *_`#"), id) ||
		strings.HasSuffix(strings.TrimRight(match.Before, " *_`"), id)
	switch {
	case isBeside || !p.isID(id):
		return compose.Span{}
	case match.After == "" || match.After[0] == ' ':
		return compose.Text(id)
	}
	return compose.Text(id + " ")
}

// formatted converts text between signs. Single signs count only around whole words, as do the underscores of IDs.
func (p *parser) formatted(match compose.Match) (compose.Span, bool) {
	text, signs := match.Text, 1
	if text[1] == text[0] {
		signs = 2
	}
	if strings.HasPrefix(text, "+++") {
		signs = 3
	}
	inner, touches := match.Inner(signs)
	if !touches || ((signs == 1 || text[0] == '_') && !match.StandsAlone()) {
		return compose.Span{}, false
	}
	switch text[0] {
	case '+':
		return compose.Text(inner), true
	case '`':
		if len(inner) > 2 && inner[0] == '+' && inner[len(inner)-1] == '+' {
			inner = inner[1 : len(inner)-1]
		}
		return compose.Code(inner), true
	case '_':
		return p.convert(inner).Within("*"), true
	case '*':
		return p.convert(inner).Within("**"), true
	}
	return p.convert(inner), true
}

func (p *parser) inlineMacro(text string) compose.Span {
	target, label, hasLabel := strings.Cut(text, "[")
	label = strings.TrimSuffix(label, "]")
	name, path, _ := strings.Cut(target, ":")
	switch {
	case !hasLabel:
		return compose.Text(text)
	case name == "pass":
		return compose.Text(label)
	case name == "image":
		return p.image(label, path)
	case name == "link":
		target = path
	}
	return p.link(strings.TrimSuffix(label, "^"), target, target)
}

// link shows a label, or the name of the target if there is none.
func (p *parser) link(label, name, target string) compose.Span {
	if label == "" {
		return compose.Text(name).LinkedTo(target)
	}
	return p.convert(label).LinkedTo(target)
}
