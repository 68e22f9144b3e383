// Package convert turns a document of another format into a page of Markdown, with the items that the format
// itself marks. All that follows, from links to redlines, is then the same for every format.
package convert

import (
	"path"
	"slices"
	"strings"
)

// Format is one kind of file. To add a kind, write its reader in a package beside this one, and list it in Of.
type Format struct {
	// IsData is set for a kind of file that mostly holds other things. One is read only where a type names it.
	IsData bool
	// IsDelivered is set for a kind that a customer or a tool hands over, so that nobody here edits it.
	IsDelivered bool
	// convert returns nil for a file that turns out to be of no such format.
	convert func(path, text string) (*Page, error)
}

// Of returns the format that a file's name suggests. It is the zero Format for Markdown and for code.
func Of(file string) Format {
	switch strings.ToLower(path.Ext(file)) {
	case ".csv", ".tsv":
		return Format{IsData: true, IsDelivered: true, convert: fromSeparatedValues}
	case ".xlsx", ".xlsm":
		return Format{IsData: true, IsDelivered: true, convert: fromWorkbook}
	case ".reqif":
		return Format{IsDelivered: true, convert: fromReqIF}
	case ".reqifz":
		return Format{IsDelivered: true, convert: fromReqIFArchive}
	case ".rst":
		return Format{convert: fromRST}
	case ".adoc", ".asciidoc":
		return Format{convert: fromASCIIDoc}
	case ".sdoc":
		return Format{convert: fromStrictDoc}
	case ".yml", ".yaml":
		return Format{IsData: true, convert: fromDoorstop}
	}
	return Format{}
}

// Exists reports whether this is a format at all.
func (f Format) Exists() bool { return f.convert != nil }

// IsYAML reports whether a file could be an item of Doorstop in YAML.
func IsYAML(file string) bool {
	return slices.Contains([]string{".yml", ".yaml"}, strings.ToLower(path.Ext(file)))
}

// ToPage converts a file. The page is nil for plain Markdown, and for text of no known format.
func ToPage(file, text string) (*Page, error) {
	if format := Of(file); format.Exists() {
		return format.convert(file, text)
	}
	return fromMarkdown(file, text)
}
