package site

import (
	"bytes"
	"cmp"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/templates"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// silentLine is a line of a template that writes nothing itself.
var silentLine = regexp.MustCompile(`^({{(if|else|end|range|with|define|template|/\*)[^}]*}})*$`)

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
	}).Parse(all.String())
}

// frame is what surrounds the content of a page. It is made once for all the pages that share it.
type frame struct{ head, foot []byte }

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

func (b *builder) name() string { return clip(cmp.Or(b.Matrix.Name, "Traceability")) }

func (b *builder) makeFrames() error {
	b.frames = map[frameKey]frame{}
	for _, root := range []string{"", "../"} {
		for _, section := range append(menu(), tab{}) {
			tabs := each(menu(), func(entry tab) tab { return tab{entry.Text, root + entry.URL, entry == section} })
			content := frameContent{root, b.name(), tabs, b.Matrix.Header}
			var top, bottom bytes.Buffer
			err := cmp.Or(b.templates.ExecuteTemplate(&top, "head", content),
				b.templates.ExecuteTemplate(&bottom, "foot", content))
			if err != nil {
				return err
			}
			b.frames[frameKey{root, section.URL}] = frame{top.Bytes(), bottom.Bytes()}
		}
	}
	return nil
}

// page says where a page goes, and which template sets its content.
type page struct {
	// section is the address of its entry in the menu, or "".
	template, url, section, title string
}

func publish[Content any](b *builder, p page, content Content) error {
	return publishNoted(b, p, "", content)
}

// publishNoted writes a page with a note both before and after its content.
func publishNoted[Content any](b *builder, p page, note template.HTML, content Content) error {
	out := b.buffers.Get().(*bytes.Buffer)
	defer b.buffers.Put(out)
	out.Reset()
	f := b.frames[frameKey{b.viewFrom(p.url).root(), p.section}]
	out.WriteString("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
	out.WriteString("<title>" + string(escaped(p.title)) + "</title>\n")
	out.Write(f.head)
	out.WriteString(string(note))
	if err := b.templates.ExecuteTemplate(out, p.template, content); err != nil {
		return err
	}
	out.WriteString(string(note))
	out.Write(f.foot)
	return b.out.Put(p.url, out.Bytes())
}

// assets copies the scripts, and joins the style sheets into one.
func (b *builder) assets() error {
	scripts, err := fs.Glob(templates.Files(), "scripts/*.js")
	for _, name := range scripts {
		err = cmp.Or(err, b.out.Put("assets/"+path.Base(name), []byte(templates.Joined(name))))
	}
	return cmp.Or(err, b.out.Put("assets/site.css", []byte(styleSheet())))
}

func styleSheet() template.CSS {
	return template.CSS(templates.Joined("styles/base.css", "styles/parts.css", "styles/tools.css", "styles/print.css"))
}

func printScript() template.JS { return template.JS(templates.Joined("scripts/print.js")) }

func recordStyleSheet() template.CSS { return template.CSS(templates.Joined("styles/record.css")) }

func copyScript() template.JS { return template.JS(templates.Joined("scripts/copy.js")) }
