package read

import (
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/words"
)

// meantDocument returns the traced document that a file would be, but for its extension, or "".
func (s *scanner) meantDocument(file string) string {
	extension := strings.ToLower(path.Ext(file))
	meant := strings.TrimSuffix(file, path.Ext(file))
	switch {
	case IsProse(file):
		return ""
	case config.IsMarkdown(meant):
	case extension == "" || extension == ".txt" || (words.IsTypo(extension, ".md") && !lang.IsSource(file)):
		meant += ".md"
	default:
		return ""
	}
	if !Traces(s.config, meant) || s.config.Skips(meant) {
		return ""
	}
	return meant
}
