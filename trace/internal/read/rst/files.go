package rst

import (
	"path"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

// This file finds the files that directives display.

// shownFile leaves to Sphinx a path from its source folder, a choice of formats and a template.
func shownFile(label, address string) compose.Span {
	if path.IsAbs(address) || strings.HasSuffix(address, ".*") || strings.Contains(address, "{{") ||
		compose.IsURL(address) {
		return compose.UnlocatedFile(label, address)
	}
	return compose.File(label, address)
}

func image(alt, address string) compose.Span {
	if address == "" || compose.IsURL(address) {
		return compose.Image(alt, address)
	}
	return shownFile(alt, address)
}

// files returns the Markdown for the files that a directive displays, other than an image.
func (p *parser) files(d directive) string {
	var shown []string
	for _, address := range p.addressesOf(d) {
		if address != "" {
			shown = append(shown, shownFile(address, address).Markdown)
		}
	}
	return compose.Join(shown...)
}

func (p *parser) addressesOf(d directive) []string {
	switch d.name {
	case "literalinclude":
		return []string{d.argument, d.value("diff")}
	case "csv-table", "raw":
		return []string{d.value("file"), d.value("url")}
	case "include":
		// Between the items, an included document is read by itself.
		isShown := d.has("literal") || d.has("code") || p.Item() != nil
		if isShown && !strings.HasPrefix(d.argument, "<") {
			return []string{d.argument}
		}
	case "uml", "plantuml", "graphviz", "mermaid":
		if !d.has("id") && len(skipBlank(d.content)) == 0 {
			return []string{d.argument}
		}
	case "drawio-image", "drawio-figure", "thumbnail", "video":
		if !d.has("id") && !compose.IsURL(d.argument) {
			return []string{d.argument}
		}
	}
	return nil
}

// keep holds on to the files of a MyST directive outside any need, since a heading may declare an item around it.
func (p *parser) keep(files string) string {
	if p.fences > 0 && p.Item() == nil && files != "" {
		p.looseFiles = append(p.looseFiles, files)
	}
	return files
}

// addLooseFiles makes prose of the files that were kept, to follow the block that ends at a line.
func (p *parser) addLooseFiles(indent, number int) {
	if len(p.looseFiles) > 0 {
		p.Add(compose.Entry(strings.Repeat(" ", indent), compose.Join(p.looseFiles...)), number, number)
		p.looseFiles = nil
	}
}
