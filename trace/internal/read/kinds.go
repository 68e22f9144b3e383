package read

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read/convert"
)

// This file says which files are documents. All other text is read as code.

// IsProse reports whether a file is a document by its name alone, whatever the configuration.
func IsProse(file string) bool {
	format := convert.Of(file)
	return config.IsMarkdown(file) || (format.Exists() && !format.IsData)
}

// MayBeDocument reports whether some configuration could make a document of a file.
func MayBeDocument(file string) bool { return config.IsMarkdown(file) || convert.Of(file).Exists() }

// IsDelivered reports whether a file is of a kind that a customer or a tool hands over, so that nobody here edits it.
func IsDelivered(file string) bool { return convert.Of(file).IsDelivered }

// IsDocument reports whether a file is Markdown, or is no source code and one in which a configuration expects items.
func IsDocument(c *config.Config, file string) bool {
	return config.IsMarkdown(file) || isConverted(c, file) || (hasOwnPattern(c, file) && !lang.IsSource(file))
}

// isConverted reports whether a configuration expects items in a file of another format.
func isConverted(c *config.Config, file string) bool {
	switch format := convert.Of(file); {
	case !format.Exists() || hasOwnPattern(c, file):
		return false
	case convert.IsYAML(file):
		return isNamedForItem(c, file)
	case format.IsData:
		return c.Names(file)
	}
	return c.MayDeclareIn(file)
}

// hasOwnPattern reports whether a type names a file and says by declared_by how its text is to be read.
func hasOwnPattern(c *config.Config, file string) bool {
	return slices.ContainsFunc(
		c.Types,
		func(t config.Type) bool { return len(t.DeclaredBy) > 0 && t.Files.Match(file) },
	)
}

func isNamedForItem(c *config.Config, file string) bool {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return slices.ContainsFunc(c.Types, func(t config.Type) bool {
		return t.Holds(file) && (t.Style == config.StyleAnyID || (t.ID != nil && t.ID.Matches(name)))
	})
}

// HoldsItems reports whether a configuration expects document items in a file.
func HoldsItems(c *config.Config, file string) bool {
	return (IsDocument(c, file) && c.MayDeclareIn(file)) ||
		(c.HasPatternFor(file) && (c.Names(file) || lang.IsSource(file)))
}

// Traces reports whether a configuration expects items of any kind in a file.
func Traces(c *config.Config, file string) bool { return c.TracesCode(file) || HoldsItems(c, file) }
