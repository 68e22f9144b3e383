package site

import (
	"bufio"
	"cmp"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/templates"
)

// inlineAssets is what a page carries in itself, so that it needs no other file.
type inlineAssets struct {
	Style  template.CSS
	Script template.JS
}

func loadStandalone() (pageTemplates, inlineAssets, error) {
	pages, parseErr := parseTemplates()
	style, styleErr := styleSheet()
	script, scriptErr := fs.ReadFile(templates.Files(), "scripts/copy.js")
	return pages, inlineAssets{template.CSS(style), template.JS(script)}, cmp.Or(parseErr, styleErr, scriptErr)
}

// writeStandalone gives as references the characters that would control a terminal, since such a page may be printed to one.
func (t pageTemplates) writeStandalone(w io.Writer, p page) error {
	var html strings.Builder
	if err := t.write(&html, p); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, r := range html.String() {
		if isPlain := r == '\n' || r == '\t' || (r >= ' ' && r <= '~'); isPlain || render.Printable(string(r)) == string(r) {
			_, _ = out.WriteRune(r) // The first error sticks.
		} else {
			fmt.Fprintf(out, "&#%d;", r)
		}
	}
	return out.Flush()
}
