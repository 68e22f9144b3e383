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
	names, err := fs.Glob(templates.Files(), "pages/*.html")
	if err != nil {
		return nil, err
	}
	var all strings.Builder
	for _, name := range names {
		text, err := fs.ReadFile(templates.Files(), name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			line = strings.TrimSpace(line)
			if !silentLine.MatchString(line) {
				line += "\n"
			}
			all.WriteString(line)
		}
	}
	return template.New("").Funcs(template.FuncMap{
		"count": count, "number": number, "clip": clip, "escaped": escaped, "capitalised": words.Capitalised,
		"styleSheet": styleSheet, "copyScript": copyScript,
	}).Parse(all.String())
}

// frame is what surrounds the content of a page. It is made once for all the pages that share it.
type frame struct{ head, foot []byte }

type frameKey struct {
	// root leads from the page to the top of the site, and section is the menu's current entry.
	root, section string
}

// frameHead is all between a page's title and its content.
type frameHead struct {
	Root, Name string
	Menu       []tab
}

// frameFoot closes a page with where it came from, and leads to the limits of the run.
type frameFoot struct {
	Root       string
	Limits     int
	Provenance *report.Provenance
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
			head := frameHead{root, b.name(), each(menu(), func(entry tab) tab {
				return tab{entry.Text, root + entry.URL, entry == section}
			})}
			var top, bottom bytes.Buffer
			foot := frameFoot{root, len(b.Matrix.Notices), b.Matrix.Provenance}
			err := cmp.Or(b.templates.ExecuteTemplate(&top, "head", head),
				b.templates.ExecuteTemplate(&bottom, "foot", foot))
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
	out := b.buffers.Get().(*bytes.Buffer)
	defer b.buffers.Put(out)
	out.Reset()
	f := b.frames[frameKey{b.viewFrom(p.url).root(), p.section}]
	out.WriteString("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
	out.WriteString("<title>" + string(escaped(p.title)) + "</title>\n")
	out.Write(f.head)
	if err := b.templates.ExecuteTemplate(out, p.template, content); err != nil {
		return err
	}
	out.Write(f.foot)
	return b.out.Put(p.url, out.Bytes())
}

// assets copies the scripts, and joins the style sheets into one.
func (b *builder) assets() error {
	scripts, err := fs.Glob(templates.Files(), "scripts/*.js")
	if err != nil {
		return err
	}
	for _, name := range scripts {
		script, err := fs.ReadFile(templates.Files(), name)
		if err == nil {
			err = b.out.Put("assets/"+path.Base(name), script)
		}
		if err != nil {
			return err
		}
	}
	style, err := styleSheet()
	if err != nil {
		return err
	}
	return b.out.Put("assets/site.css", []byte(style))
}

func styleSheet() (template.CSS, error) {
	var joined template.CSS
	for _, name := range []string{"base", "parts", "tools", "print"} {
		style, err := fs.ReadFile(templates.Files(), "styles/"+name+".css")
		if err != nil {
			return "", err
		}
		joined += template.CSS(style)
	}
	return joined, nil
}
