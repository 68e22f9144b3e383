package pysketch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

type kind uint8

const (
	identifier kind = iota
	keyword
	sign
	number
	quoted
	endOfLine
	endOfFile
)

// token has no text if it is a number, a string or an end.
type token struct {
	text  string
	start int
	kind  kind
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isInName(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) }

// letterSize returns the length of a letter beyond ASCII at the start of a text, or 0.
// It keeps to the old and common ones, on which all versions of Unicode agree.
func letterSize(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r >= 'À' && r <= 'ɏ', r >= 'Α' && r <= 'ӿ',
		r >= 'ぁ' && r <= 'ー', r >= '一' && r <= '龥', r >= '가' && r <= '힣':
		if unicode.IsLetter(r) {
			return size
		}
	}
	return 0
}

func (p *parser) peek(offset int) byte {
	if p.at+offset < len(p.text) {
		return p.text[p.at+offset]
	}
	return 0
}

// startLine moves past blank lines and comments to the first token of a statement.
func (p *parser) startLine() {
	p.trailing = p.trailing[:0]
	for start := p.at; p.at < len(p.text); {
		switch p.text[p.at] {
		case ' ', '\t':
			p.at++
		case '\n':
			p.at++
			start = p.at
		case '#':
			p.trailing = append(p.trailing, p.comment())
		default:
			p.indent = width(p.text[start:p.at])
			p.require(p.indent <= widest && p.peek(0) != '\\')
			p.next()
			return
		}
	}
	p.token = token{kind: endOfFile}
	p.indent = -1
}

func (p *parser) comment() syntax.Span {
	c := syntax.Span{Start: p.at, End: len(p.text)}
	if end := strings.IndexByte(p.text[p.at:], '\n'); end >= 0 {
		c.End = p.at + end
	}
	p.require(strings.IndexByte(p.text[c.Start:c.End], 0) < 0)
	p.Comments = append(p.Comments, syntax.Comment{Span: c})
	p.at = max(p.at, c.End)
	return c
}

func (p *parser) column(offset int) int {
	return width(p.text[strings.LastIndexByte(p.text[:offset], '\n')+1 : offset])
}

// widest is the deepest indent that tree-sitter can remember.
const widest = 255

// width counts a tab as eight spaces wherever it stands, as tree-sitter does.
func width(indent string) int { return len(indent) + 7*strings.Count(indent, "\t") }

// next reads a token. A line's end is one only outside brackets, and is not passed.
func (p *parser) next() {
	for p.done = p.at; !p.declined; {
		c := p.peek(0)
		switch {
		case c == ' ' || c == '\t':
			p.at++
		case c == '\\' && p.peek(1) == '\n':
			p.at += 2
			p.skipSpaces()
			p.require(strings.IndexByte("\n#\x00", p.peek(0)) < 0)
		case c == '#':
			p.comment()
		case c == '\n' && p.brackets > 0:
			p.continueLine()
		case c == '\n' || p.at == len(p.text):
			p.token = token{kind: endOfLine, start: p.at}
			return
		case isDigit(c) || (c == '.' && isDigit(p.peek(1))):
			p.readNumber()
			return
		case isInName(c) || (c >= utf8.RuneSelf && letterSize(p.text[p.at:]) > 0):
			p.readWord()
			return
		case c == '"' || c == '\'':
			p.readString(p.at)
			return
		default:
			p.readSign(c)
			return
		}
	}
}

// continueLine declines a line that is indented less than its block, at which tree-sitter may end the block.
func (p *parser) continueLine() {
	p.at++
	start := p.at
	p.skipSpaces()
	p.require(width(p.text[start:p.at]) >= p.blockIndent || p.peek(0) == '\n')
}

func (p *parser) skipSpaces() {
	for p.peek(0) == ' ' || p.peek(0) == '\t' {
		p.at++
	}
}

func (p *parser) readWord() {
	start := p.at
	for size := 1; size > 0; p.at += size {
		for isInName(p.peek(0)) {
			p.at++
		}
		size = letterSize(p.text[p.at:])
	}
	if c := p.peek(0); c == '"' || c == '\'' {
		p.readString(start)
		return
	}
	p.token = (token{p.text[start:p.at], start, identifier})
	switch p.token.text {
	case "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else",
		"except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or",
		"pass", "raise", "return", "try", "while", "with",
		"yield", "None", "True", "False":
		p.token.kind = keyword
	}
}

var otherNumber = lazy.Regexp(`^(0x[\da-fA-F]+(_[\da-fA-F]+)*|0o[0-7]+|0b[01]+(_[01]+)*|` +
	`(\d+(_\d+)*(\.\d+(_\d+)*|\.)?|\.\d+)([eE][-+]?\d+)?j?)`)

func (p *parser) readNumber() {
	p.token = token{kind: number, start: p.at}
	for isDigit(p.peek(0)) {
		p.at++
	}
	if c := p.peek(0); c == '.' || isInName(c) {
		p.at = p.token.start + len(otherNumber().FindString(p.text[p.token.start:]))
		p.require(p.peek(0) != '.' && !isInName(p.peek(0)))
	}
}

func (p *parser) readSign(c byte) {
	size, second := 1, p.peek(1)
	switch c {
	case '(', '[', '{':
		p.brackets++
	case ')', ']', '}':
		p.brackets--
	case ',', '~', ';':
	case '.':
		if second == '.' && p.peek(2) == '.' {
			size = 3
		}
		p.require(!isDigit(p.peek(size)))
	case '*', '/', '<', '>', '+', '-', '%', '&', '|', '^', '@', '=', '!', ':':
		if (second == c && strings.IndexByte("*/<>", c) >= 0) || (c == '-' && second == '>') {
			size++
		}
		if p.peek(size) == '=' {
			size++
		}
	default:
		p.decline()
	}
	if !p.declined {
		p.token = token{p.text[p.at : p.at+size], p.at, sign}
		p.at += size
	}
}
