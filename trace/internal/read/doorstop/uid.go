package doorstop

import (
	"cmp"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// Doorstop tries these in turn, and ignores what follows a match.
var (
	uidWithSeparator    = lazy.Regexp(`^([\pL\pN_.-]+)[-_.]([\pL\pN_]+)`)
	uidWithoutSeparator = lazy.Regexp(`^([\pL\pN_.-]*\D)(\d+)`)
)

// splitUID returns a UID's prefix and its number or name, or two empty strings if it is no UID.
func splitUID(uid string) (prefix, rest string) {
	if match := uidWithSeparator().FindStringSubmatch(uid); match != nil {
		return match[1], match[2]
	}
	if match := uidWithoutSeparator().FindStringSubmatch(uid); match != nil {
		return strings.TrimRight(match[1], "-_. "), match[2]
	}
	return "", ""
}

// Key is the same for two UIDs that Doorstop takes for the same: REQ001, REQ-1 and req_01 all give REQ-1.
// A link names the item whose ID has the key of its target.
func Key(uid string) string {
	prefix, rest := splitUID(uid)
	if rest == "" {
		return strings.ToUpper(uid)
	}
	if strings.Trim(rest, "0123456789") == "" {
		rest = cmp.Or(strings.TrimLeft(rest, "0"), "0")
	}
	return strings.ToUpper(prefix) + "-" + rest
}
