package markdown

import "github.com/tracemark/tracemark/trace/internal/config"

// Claims reports whether a file is Markdown.
func (*Extractor) Claims(path string) bool { return config.IsMarkdown(path) }

// Displayable has nothing to convert.
func (*Extractor) Displayable(text string) string { return text }
