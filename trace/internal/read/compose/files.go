package compose

import (
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/record"
)

// File is a span that shows a file, whose content is thereby part of the item. The path starts at the document.
func File(label, path string) Span {
	return Image(label, strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(path))
}

// UnlocatedFile is File for a path that the document alone does not settle. In an item that is a fault.
func UnlocatedFile(label, path string) Span {
	span := Image(label, path)
	span.Markdown = strings.TrimSuffix(span.Markdown, ")") + ` "` + record.Unlocated + `")`
	return span
}

// IsURL reports whether an address names no file.
func IsURL(address string) bool {
	return strings.Contains(address, "://") || strings.HasPrefix(address, "data:")
}
