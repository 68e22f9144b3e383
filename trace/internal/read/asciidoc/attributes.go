package asciidoc

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

var (
	attributeEntry     = lazy.Regexp(`^:(!?\w[\w-]*!?):(?:[ \t]+(.*))?$`)
	attributeReference = lazy.Regexp(`\\?\{\w[\w-]*(?::[^{}]*)?\}`)
	includeLine        = lazy.Regexp(`^include::([^\[]+)\[.*\]$`)
)

func builtInAttributes() map[string]string {
	return map[string]string{
		"empty": "", "blank": "", "sp": " ", "nbsp": " ", "zwsp": "", "wj": "", "apos": "'", "quot": `"`, "deg": "°",
		"plus": "+", "vbar": "|", "amp": "&", "lt": "<", "gt": ">", "startsb": "[", "endsb": "]", "caret": "^",
		"asterisk": "*", "tilde": "~", "backslash": `\`, "backtick": "`", "two-colons": "::", "cpp": "C++",
	}
}

// define reads ":name: value", and counts its lines. A value that depends on a condition counts as unknown.
func (p *parser) define(lines []line) int {
	match := attributeEntry().FindStringSubmatch(lines[0].text)
	pieces := []string{match[2]}
	for len(pieces) < len(lines) && strings.HasSuffix(pieces[len(pieces)-1], ` \`) {
		pieces = append(pieces, strings.TrimSpace(lines[len(pieces)].text))
	}
	name := strings.ToLower(match[1])
	switch {
	case lines[0].condition != 0 && strings.Trim(name, "!") == "imagesdir":
		// Without a value it would stand for the document's own folder.
		p.attributes["imagesdir"] = "{imagesdir}"
	case strings.Contains(name, "!") || lines[0].condition != 0:
		delete(p.attributes, strings.Trim(name, "!"))
	default:
		value := strings.ReplaceAll(strings.Join(pieces, "\n"), "\\\n", "")
		p.attributes[name] = p.substitute(value, lines[0].number)
	}
	return len(pieces)
}

// substitute writes out each "{name}" whose value is known.
func (p *parser) substitute(text string, number int) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return attributeReference().ReplaceAllStringFunc(text, func(reference string) string {
		value, isKnown := p.attributes[strings.ToLower(strings.Trim(reference, "{}"))]
		if !isKnown || !p.MayCopy(number, len(value)) {
			return reference
		}
		return value
	})
}

func isUnresolved(text string) bool { return attributeReference().MatchString(text) }

func (p *parser) reportUnresolved(text string, number int) {
	p.Fault(number, fmt.Sprintf("%q holds an attribute whose value this file does not settle", text),
		"write the ID out, or define the attribute above, outside any condition")
}

// checkInclude reports a line that includes a file which is not read by itself.
func (p *parser) checkInclude(l line) {
	if target := p.unreadInclude(l); target != "" {
		p.Fault(l.number, fmt.Sprintf("the included file %s is not read", target),
			"make it an .adoc file in the repository, or write its text here")
	}
}

// unreadInclude returns the file that a line includes, if that is not read by itself. Else it returns "".
func (p *parser) unreadInclude(l line) string {
	match := includeLine().FindStringSubmatch(l.text)
	if match == nil {
		return ""
	}
	target := p.substitute(match[1], l.number)
	isSameFormat := slices.Contains([]string{".adoc", ".asciidoc"}, strings.ToLower(path.Ext(target)))
	if isSameFormat && !path.IsAbs(target) && !strings.Contains(target, "://") {
		return ""
	}
	return target
}
