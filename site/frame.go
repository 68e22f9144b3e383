package site

import (
	"bytes"
	"cmp"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/templates"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// silentLine is a line of a template that writes nothing itself.
var silentLine = regexp.MustCompile(`^({{(if|else|end|range|with|define|template|/\*)[^}]*}})*$`)

// parsedTemplates is shared, since a server makes a site for each save.
var parsedTemplates = sync.OnceValues(parseTemplates)

// parseTemplates drops indentation and silent lines' ends, which would be repeated in every page.
func parseTemplates() (*template.Template, error) {
	var all strings.Builder
	for line := range strings.Lines(templates.Joined("pages/*.html")) {
		line = strings.TrimSpace(line)
		all.WriteString(line)
		if !silentLine.MatchString(line) {
			all.WriteString("\n")
		}
	}
	return template.New("").Funcs(template.FuncMap{
		"count": count, "number": number, "clip": clip, "escaped": escaped, "capitalised": words.Capitalised,
		"line": lineOf, "details": detailsOf, "redline": redlineOf, "styleSheet": styleSheet, "copyScript": copyScript,
		"printScript": printScript, "visible": visible,
		"recordStyleSheet": recordStyleSheet,
	}).Funcs(markupFuncs(&markups{})).Parse(all.String())
}

func markupFuncs(spare *markups) template.FuncMap {
	return template.FuncMap{
		"list":       forTemplates(spare, (*markup).list),
		"some":       forTemplates(spare, (*markup).some),
		"more":       forTemplates(spare, (*markup).more),
		"fields":     forTemplates(spare, (*markup).fields),
		"reached":    forTemplates(spare, (*markup).reached),
		"itemTable":  forTemplates(spare, (*markup).itemTable),
		"indexRows":  forTemplates(spare, (*markup).indexRows),
		"matrixRows": forTemplates(spare, (*markup).matrixRows),
		"cellRows":   forTemplates(spare, (*markup).cellRows),
	}
}

// frame is what surrounds the content of a page. It is made once for all the pages that share it.
type frame struct{ head, foot template.HTML }

type frameKey struct {
	// root leads from the page to the top of the site, and section is the menu's current entry.
	root, section string
}

// frameContent is all between a page's title and its content, and what closes the page.
type frameContent struct {
	Root, Name string
	Menu       []tab
	Run        report.Header
}

// tab is one of a row of links.
type tab struct {
	Text, URL string
	Current   bool
}

func menu() []tab {
	return []tab{
		{Text: "Documents", URL: address.Documents}, {Text: "Code", URL: address.Code},
		{Text: "Matrices", URL: address.Matrices}, {Text: "Findings", URL: address.Findings},
		{Text: "Changes", URL: address.Changes}, {Text: "Requests", URL: address.Requests},
		{Text: "Impact", URL: address.Builder}, {Text: "Provenance", URL: address.Provenance},
	}
}

func (b *builder) name() string { return clip(cmp.Or(b.Header.Name, "Traceability")) }

func (b *builder) makeFrames() error {
	b.frames = map[frameKey]frame{}
	for _, root := range []string{"", "../"} {
		for _, section := range append(menu(), tab{}) {
			tabs := each(menu(), func(entry tab) tab { return tab{entry.Text, root + entry.URL, entry == section} })
			content := frameContent{root, b.name(), tabs, b.Header}
			var top, bottom bytes.Buffer
			err := cmp.Or(b.templates.ExecuteTemplate(&top, "head", content),
				b.templates.ExecuteTemplate(&bottom, "foot", content))
			if err != nil {
				return err
			}
			b.frames[frameKey{root, section.URL}] = frame{template.HTML(top.String()), template.HTML(bottom.String())}
		}
	}
	return nil
}

// page says where a page goes, and which template sets its content.
type page struct {
	// template is "" for a page that is set without one. section is the address of its entry in the menu, or "".
	template, url, section, title string
}

func publish[Content any](b *builder, p page, content Content) error {
	return b.write(p, "", func(m *markup) { execute(b, m, p.template, content) })
}

// write makes a page, with a note both before and after its content.
func (b *builder) write(p page, note template.HTML, content func(*markup)) error {
	m := b.buffers.take()
	defer b.buffers.Put(m)
	f := b.frames[frameKey{b.viewFrom(p.url).root(), p.section}]
	m.add("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
	m.add("<title>", escaped(p.title), "</title>\n", f.head, note)
	content(m)
	m.add(note, f.foot)
	if m.err != nil {
		return m.err
	}
	return b.out.Put(p.url, m.buffer.Bytes())
}

// assets copies the scripts, and joins the style sheets into one.
func (b *builder) assets() []step {
	asset := func(name, content string) step {
		url := "assets/" + name
		return stepFor(url, func() error { return b.out.Put(url, []byte(content)) })
	}
	scripts, _ := fs.Glob(templates.Files(), "scripts/*.js") // Only a bad pattern fails.
	steps := each(scripts, func(name string) step { return asset(path.Base(name), templates.Joined(name)) })
	return append(steps, asset("site.css", string(styleSheet())))
}

func styleSheet() template.CSS {
	return template.CSS(templates.Joined("styles/base.css", "styles/parts.css", "styles/tools.css", "styles/print.css"))
}

func printScript() template.JS { return template.JS(templates.Joined("scripts/print.js")) }

func recordStyleSheet() template.CSS { return template.CSS(templates.Joined("styles/record.css")) }

func copyScript() template.JS { return template.JS(templates.Joined("scripts/copy.js")) }
