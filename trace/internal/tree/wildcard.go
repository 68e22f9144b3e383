package tree

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// wildcard is a pattern of gitignore(5), cut at its slashes. Like git, it matches bytes rather than characters.
type wildcard []wildName

// wildName matches one name of a path or, if it is nil, any number of them.
type wildName []*byteSet

// byteSet matches one byte or, if it is nil, any number of them.
type byteSet [4]uint64

func (s *byteSet) add(first, last byte) {
	for c := int(first); c <= int(last); c++ {
		s[c/64] |= 1 << (c % 64)
	}
}

func (s *byteSet) has(c byte) bool { return s[c/64]&(1<<(c%64)) != 0 }

// parseWildcard reports false for a pattern that git matches nothing with.
// One that ignores case is for a path in lower case.
// As in git, that leaves out a capital that is escaped or alone in a class.
func parseWildcard(pattern string, ignoresCase bool) (w wildcard, ok bool) {
	name := wildName{}
	endName := func() {
		if len(name) > 1 && !slices.ContainsFunc(name, func(s *byteSet) bool { return s != nil }) {
			name = nil
		}
		w = append(w, name)
		name = wildName{}
	}
	for rest := pattern; rest != ""; {
		set := &byteSet{}
		switch c := rest[0]; {
		case c == '/' || strings.HasPrefix(rest, `\/`):
			_, rest, _ = strings.Cut(rest, "/")
			endName()
			continue
		case c == '*':
			set, rest = nil, rest[1:]
		case c == '?':
			set.add(0, 255)
			rest = rest[1:]
		case c == '[':
			rest, ok = set.addClass(rest[1:], ignoresCase)
			if !ok {
				return nil, false
			}
		case ignoresCase && isCapital(c):
			set.add(c+toLower, c+toLower)
			rest = rest[1:]
		default:
			c, rest, ok = cutByte(rest)
			if !ok {
				return nil, false
			}
			set.add(c, c)
		}
		name = append(name, set)
	}
	// "a/**" matches what is below a, and not a itself.
	endName()
	if w[len(w)-1] == nil {
		w = append(w, wildName{nil})
	}
	return w, pattern != ""
}

const toLower = 'a' - 'A'

func isCapital(c byte) bool { return c >= 'A' && c <= 'Z' }

// addLowered adds the small letter of each capital in a range.
func (s *byteSet) addLowered(first, last byte) {
	if first <= 'Z' && last >= 'A' {
		s.add(max(first, 'A')+toLower, min(last, 'Z')+toLower)
	}
}

// lowerASCII leaves all other letters alone, as git does.
func lowerASCII(text string) string {
	lowered := []byte(text)
	for i, c := range lowered {
		if isCapital(c) {
			lowered[i] += toLower
		}
	}
	return string(lowered)
}

// cutByte takes the first byte, which a backslash may escape.
func cutByte(text string) (c byte, rest string, ok bool) {
	text = strings.TrimPrefix(text, `\`)
	if text == "" {
		return 0, "", false
	}
	return text[0], text[1:], true
}

var namedClass = lazy.Regexp(`^\[:[^\]]*:\]`)

// addClass reads what follows a "[", to its "]".
func (s *byteSet) addClass(text string, ignoresCase bool) (rest string, ok bool) {
	negated := strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^")
	if negated {
		text = text[1:]
	}
	for rest = text; len(rest) == len(text) || !strings.HasPrefix(rest, "]"); {
		if name := namedClass().FindString(rest); name != "" {
			rest = rest[len(name):]
			if ignoresCase && name == "[:upper:]" {
				name = "[:alpha:]"
			}
			if !s.addNamed(name) {
				return "", false
			}
			continue
		}
		var first, last byte
		first, rest, ok = cutByte(rest)
		last = first
		if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			last, rest, ok = cutByte(rest[1:])
			if ignoresCase {
				s.addLowered(first, last)
			}
		}
		if !ok {
			return "", false
		}
		s.add(first, max(first, last))
	}
	for i := 0; negated && i < len(s); i++ {
		s[i] = ^s[i]
	}
	return rest[1:], true
}

// addNamed takes a class such as "[:digit:]". Go knows a few more names than git.
func (s *byteSet) addNamed(name string) bool {
	class, err := regexp.Compile("[" + name + "]")
	if err != nil || name == "[:word:]" || name == "[:ascii:]" || name[2] == '^' || name == "[::]" {
		return false
	}
	for c := range byte(128) {
		if class.Match([]byte{c}) {
			s.add(c, c)
		}
	}
	return true
}

func (w wildcard) matches(path string) bool {
	if len(w) == 1 {
		return !strings.Contains(path, "/") && w[0].matches(path)
	}
	names := strings.Split(path, "/")
	return matchWithGaps(len(w), len(names), func(i int) bool { return w[i] == nil }, func(i, j int) bool { return w[i].matches(names[j]) })
}

func (n wildName) matches(name string) bool {
	return matchWithGaps(len(n), len(name), func(i int) bool { return n[i] == nil }, func(i, j int) bool { return n[i].has(name[j]) })
}

// matchWithGaps matches a pattern's parts with a text's, one for one, except that a gap takes any number.
// Only the latest gap ever needs to take more, so no pattern takes exponential time.
func matchWithGaps(parts, length int, isGap func(i int) bool, fits func(i, j int) bool) bool {
	gap, taken := -1, 0
	for i, j := 0, 0; i < parts || j < length; {
		switch {
		case i < parts && isGap(i):
			gap, taken = i, j
			i++
		case i < parts && j < length && fits(i, j):
			i, j = i+1, j+1
		case gap >= 0 && taken < length:
			taken++
			i, j = gap+1, taken
		default:
			return false
		}
	}
	return true
}
