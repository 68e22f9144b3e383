package asciidoc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
)

// This file finds the files that a document displays.

var ownImagesDir = lazy.Regexp(`(?:^|,)\s*imagesdir="?([^",]*)`)

// shownFile leaves to a build an unknown attribute, a path from some root, and Antora's names for resources.
func shownFile(label, target string) compose.Span {
	target = strings.TrimPrefix(target, "{docdir}/")
	if isUnresolved(target) || path.IsAbs(target) || strings.ContainsAny(target, "$:") {
		return compose.UnlocatedFile(label, target)
	}
	return compose.File(label, target)
}

// image looks for a file in the folder that the attribute imagesdir names.
func (p *parser) image(attributes, target string) compose.Span {
	folder := p.attributes["imagesdir"]
	if match := ownImagesDir().FindStringSubmatch(attributes); match != nil {
		folder = match[1]
	}
	if folder != "" && !compose.IsURL(target) && !path.IsAbs(target) && !strings.HasPrefix(target, "{docdir}/") {
		target = strings.TrimSuffix(folder, "/") + "/" + target
	}
	if compose.IsURL(target) {
		return compose.Image(attributes, target)
	}
	return shownFile(attributes, target)
}

// includedFiles returns the Markdown for the files that some lines include.
func (p *parser) includedFiles(lines []line) string {
	var shown []string
	for _, l := range lines {
		if match := includeLine().FindStringSubmatch(l.text); match != nil {
			target := p.substitute(match[1], l.number)
			shown = append(shown, shownFile(target, target).Markdown)
		}
	}
	return compose.Join(shown...)
}

// includedText is includedFiles outside code. Between the items, an included document is read by itself.
func (p *parser) includedText(lines []line) string {
	if p.Item() == nil {
		return ""
	}
	// One that is not read has a fault already.
	return p.includedFiles(slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return p.unreadInclude(l) != "" }))
}

// macro converts a line of the form "name::target[attributes]".
func (p *parser) macro(l line) string {
	p.checkInclude(l)
	match := blockMacro().FindStringSubmatch(l.text)
	name, target, attributes := match[1], p.substitute(match[2], l.number), p.substitute(match[3], l.number)
	written := compose.Code(name + "::" + target + "[" + attributes + "]").Markdown
	diagrams := []string{"plantuml", "graphviz", "ditaa", "mermaid", "d2", "structurizr", "wavedrom", "blockdiag"}
	switch {
	case target == "":
	case name == "image":
		return p.image(attributes, target).Markdown
	case name == "include":
		return compose.Join(written, p.includedText([]line{l}))
	case slices.Contains(diagrams, name):
		return compose.Join(written, shownFile(target, target).Markdown)
	case (name == "video" || name == "audio") && path.Ext(target) != "":
		return compose.Join(written, p.image(cmp.Or(attributes, target), target).Markdown)
	}
	return written
}
