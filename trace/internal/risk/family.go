package risk

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/source"
)

// family is a set of languages whose files can import each other. It is "" for any other file.
type family string

// scripts run other files by their whole names, and are run so.
const scripts family = "script"

// familyOf takes the file's language, which is "" if no parser reads it.
func familyOf(file string, language source.Language) family {
	switch extension := strings.ToLower(path.Ext(file)); extension {
	case ".kt", ".scala", ".groovy", ".clj":
		return family(source.Java)
	case ".vue", ".svelte":
		return family(source.JavaScript)
	case ".m", ".mm", ".swift", ".asm", ".s", ".zig":
		return family(source.C)
	case ".fs", ".vb":
		return family(source.CSharp)
	case ".sh", ".bash", ".bat", ".cmd", ".ps1", ".sql":
		return scripts
	}
	return family(language)
}

// hasAdapter reports whether a built-in adapter has the family's name.
func (f family) hasAdapter() bool {
	return f.followsUses() || slices.Contains([]source.Language{source.Java, source.CSharp, source.Rust, source.C}, source.Language(f))
}

// followsUses reports whether that adapter says which symbols a file uses, and not only which files.
func (f family) followsUses() bool {
	return slices.Contains([]source.Language{source.Go, source.Python, source.JavaScript}, source.Language(f))
}

// namesItsImports reports whether a file must name another in an import before it can use it.
func (f family) namesItsImports() bool {
	return slices.Contains([]source.Language{source.Python, source.JavaScript, source.Rust, source.C}, source.Language(f))
}

// moduleName is the word by which other files import a file.
func moduleName(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	if path.Ext(file) == ".go" || slices.Contains([]string{"__init__", "index", "mod"}, stem) {
		return path.Base(path.Dir(file))
	}
	return stem
}
