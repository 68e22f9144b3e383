package rst

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

var (
	inlineMarkup = lazy.Regexp("\\\\.|``.+?``|(?::[\\w.+:-]+:)?`[^`]+`(?::[\\w.+:-]+:|_{0,2})" +
		`|\*\*[^*]+\*\*|\*[^*]+\*|\|[^|]+\||https?://[^\s<>\\]*[\w/]`)
	definition      = lazy.Regexp("^\\.\\. +(?:(\\|[^|]+\\|) +replace::|(_`[^`]+`|_[^:]+):)(?: |$)")
	imageDefinition = lazy.Regexp(`^\.\. +(\|[^|]+\|) +image:: +(.+)$`)
)

// readDefinitions finds the substitutions and link targets of a file, which hold before their own place too.
func readDefinitions(lines []line) map[string]string {
	definitions := map[string]string{}
	for len(lines) > 0 {
		if match := imageDefinition().FindStringSubmatch(lines[0].text); match != nil {
			definitions["image"+strings.ToLower(match[1])] = match[2]
		}
		match := definition().FindStringSubmatch(lines[0].text)
		if match == nil {
			lines = lines[1:]
			continue
		}
		block, rest := cutHanging(lines)
		name := strings.ToLower(strings.ReplaceAll(match[1]+match[2], "`", ""))
		definitions[name] = compose.Squeeze(verbatim(withFirst(block, block[0].text[len(match[0]):])))
		lines = rest
	}
	return definitions
}

// inline converts the text of a paragraph that starts at a line.
func (p *parser) inline(text string, number int) compose.Span {
	return compose.Inline(compose.Squeeze(text), inlineMarkup(), func(match compose.Match) (compose.Span, bool) {
		return p.span(match, number)
	})
}

func (p *parser) span(match compose.Match, number int) (compose.Span, bool) {
	text := match.Text
	switch {
	case text[0] == '\\':
		return compose.Text(strings.TrimSpace(text[1:])), true
	case text[0] == 'h':
		return compose.Span{Plain: text, Markdown: "<" + text + ">"}, true
	case text[0] == ':', text[0] == '`' && strings.HasSuffix(text, ":"):
		return role(match), true
	case !match.StandsAlone():
		return compose.Span{}, false
	case strings.HasPrefix(text, "``"):
		inner, touches := match.Inner(2)
		return compose.Code(inner), touches
	case strings.HasPrefix(text, "**"):
		inner, touches := match.Inner(2)
		return compose.Text(inner).Within("**"), touches
	case strings.HasSuffix(text, "_"):
		return p.reference(strings.Trim(strings.TrimRight(text, "_"), "`"), number), true
	case text[0] == '|':
		return p.substitution(text, number)
	}
	inner, touches := match.Inner(1)
	return compose.Text(inner).Within("*"), touches
}

// substitution converts the text that a name stands for. Names within that text stay as they are.
func (p *parser) substitution(name string, number int) (compose.Span, bool) {
	address := p.definitions["image"+strings.ToLower(name)]
	if address != "" && p.MayCopy(number, len(address)) {
		return image(strings.Trim(name, "|"), address), true
	}
	text, isDefined := p.definitions[strings.ToLower(name)]
	if !isDefined || !p.MayCopy(number, len(text)) {
		return compose.Span{}, false
	}
	return new(parser).inline(text, number), true
}

func (p *parser) reference(content string, number int) compose.Span {
	label, target := cutTarget(content)
	if target == "" {
		target = p.definitions["_"+strings.ToLower(label)]
	}
	if target == "" || !p.MayCopy(number, len(target)) {
		return compose.Text(label)
	}
	return compose.Text(label).LinkedTo(strings.ReplaceAll(target, " ", ""))
}

// cutTarget parts "label <target>".
func cutTarget(content string) (label, target string) {
	at := strings.LastIndex(content, "<")
	if at < 0 || !strings.HasSuffix(content, ">") || (at > 0 && content[at-1] != ' ') {
		return content, ""
	}
	target = content[at+1 : len(content)-1]
	if at == 0 {
		return target, target
	}
	return content[:at-1], target
}
