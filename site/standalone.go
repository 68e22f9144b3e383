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

// writeStandalone fills in the page's assets. It gives as references the characters that would control a terminal,
// since such a page may be printed to one.
func writeStandalone(w io.Writer, p page, assets *inlineAssets) error {
	pages, parseErr := parseTemplates()
	style, styleErr := styleSheet()
	script, scriptErr := fs.ReadFile(templates.Files(), "scripts/copy.js")
	if err := cmp.Or(parseErr, styleErr, scriptErr); err != nil {
		return err
	}
	*assets = inlineAssets{template.CSS(style), template.JS(script)}
	var html strings.Builder
	if err := pages.write(&html, p); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, r := range html.String() {
		isPlain := r == '\n' || r == '\t' || (r >= ' ' && r <= '~')
		if isPlain || render.Printable(string(r)) == string(r) {
			_, _ = out.WriteRune(r) // The first error sticks.
		} else {
			fmt.Fprintf(out, "&#%d;", r)
		}
	}
	return out.Flush()
}
