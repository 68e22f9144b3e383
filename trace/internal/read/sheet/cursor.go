package sheet

import (
	"errors"
	"html"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// cursor steps through the XML of a part without copying it. Package xml alone is too slow for a large sheet.
type cursor struct {
	part, rest string
	depth      int
	// isInEmptyElement is set after a tag that closes itself.
	isInEmptyElement bool
	// err is why the reading stopped before the end.
	err error
}

// element is an opening tag. Its name has no prefix.
type element struct{ name, attributes string }

// children yields each element directly inside the one last opened, and passes over what the caller leaves unread.
func (c *cursor) children(yield func(element) bool) {
	for depth := c.depth; c.isWithin(depth); {
		if opened, _ := c.step(); opened.name != "" && c.depth == depth+1 && !yield(opened) {
			return
		}
	}
}

// text reads the rest of the element last opened.
func (c *cursor) text() string {
	pieces := make([]string, 0, 1)
	for depth := c.depth; c.isWithin(depth); {
		if _, text := c.step(); text != "" {
			pieces = append(pieces, text)
		}
	}
	return strings.Join(pieces, "")
}

func (c *cursor) isWithin(depth int) bool {
	return c.err == nil && c.depth >= depth && (c.rest != "" || c.depth > 0)
}

// step reads one tag or one run of text.
func (c *cursor) step() (opened element, text string) {
	switch {
	case c.isInEmptyElement:
		c.isInEmptyElement = false
		c.depth--
	case !strings.HasPrefix(c.rest, "<"):
		return element{}, html.UnescapeString(c.readText())
	case strings.HasPrefix(c.rest, "</"):
		c.readPast(">")
		c.depth--
		if c.depth < 0 {
			c.fail()
		}
	case strings.HasPrefix(c.rest, "<![CDATA["):
		return element{}, strings.TrimPrefix(c.readPast("]]>"), "<![CDATA[")
	case strings.HasPrefix(c.rest, "<!--"):
		c.readPast("-->")
	case strings.HasPrefix(c.rest, "<?"):
		c.readPast("?>")
	case strings.HasPrefix(c.rest, "<!"):
		// A workbook may not declare entities.
		c.fail()
	default:
		return c.readTag(), ""
	}
	return element{}, ""
}

func (c *cursor) readText() (text string) {
	if end := strings.IndexByte(c.rest, '<'); end >= 0 {
		text, c.rest = c.rest[:end], c.rest[end:]
		return text
	}
	if c.depth > 0 {
		c.fail()
	}
	c.rest = ""
	return ""
}

func (c *cursor) readPast(end string) string {
	before, after, isFound := strings.Cut(c.rest, end)
	if !isFound {
		c.fail()
	}
	c.rest = after
	return before
}

func (c *cursor) readTag() element {
	var quote byte
	for i := range len(c.rest) {
		switch sign := c.rest[i]; {
		case sign == quote:
			quote = 0
		case quote != 0:
		case sign == '"' || sign == '\'':
			quote = sign
		case sign == '>':
			tag := c.rest[1:i]
			c.rest = c.rest[i+1:]
			return c.open(tag)
		}
	}
	c.fail()
	return element{}
}

func (c *cursor) open(tag string) element {
	tag, c.isInEmptyElement = strings.CutSuffix(tag, "/")
	c.depth++
	if c.depth > maxDepth {
		c.err = limit.TooDeep(0, maxDepth)
	}
	end := 0
	for end < len(tag) && tag[end] > ' ' {
		end++
	}
	return element{name: tag[strings.IndexByte(tag[:end], ':')+1 : end], attributes: tag[end:]}
}

func (c *cursor) fail() { c.err = damaged(c.part, errors.New("its XML is broken")) }

// attribute returns "" if there is none of that name.
func (e element) attribute(name string) string {
	return e.find(func(key string) bool { return key == name })
}

// prefixedAttribute is attribute for a name in any other namespace, such as r:id.
func (e element) prefixedAttribute(name string) string {
	return e.find(func(key string) bool { return strings.HasSuffix(key, ":"+name) && key != "xmlns:"+name })
}

func (e element) find(isWanted func(key string) bool) string {
	for rest := e.attributes; ; {
		key, quoted, _ := strings.Cut(rest, "=")
		quoted = strings.TrimSpace(quoted)
		if quoted == "" {
			return ""
		}
		value, after, _ := strings.Cut(quoted[1:], quoted[:1])
		if isWanted(strings.TrimSpace(key)) {
			return value
		}
		rest = after
	}
}
