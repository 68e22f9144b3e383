package config

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/words"
)

// Verifies reports whether a document item of some type, by writing a kind of link, is a manual test. c may be nil.
func (c *Config) Verifies(kind, itemType string) bool {
	if slices.Contains([]string{"verifies", "verify", "validates", "tests"}, words.Key(kind)) {
		return true
	}
	if c == nil {
		return false
	}
	link := c.Link(kind)
	return link != nil && slices.Contains(link.From, trace.TypeTest) && !c.isCatchAll(link, itemType)
}

// isCatchAll reports whether a kind of link that tests may write says nothing of what a type is. That is
// so if components write it too, as with OpenFastTrace's Covers, or if code may cover the type itself.
func (c *Config) isCatchAll(kind *Link, itemType string) bool {
	implements := func(other Link) bool { return other.Joins(trace.TypeComponent, itemType) }
	return slices.Contains(kind.From, trace.TypeComponent) || slices.Contains(kind.To, itemType) ||
		slices.ContainsFunc(c.Links, implements)
}

// IsTestType reports whether the items of a type can be manual tests.
func (c *Config) IsTestType(name string) bool {
	return slices.ContainsFunc(c.Links, func(l Link) bool {
		return !l.Assumption && slices.Contains(l.From, name) && c.Verifies(l.Name, name)
	})
}
