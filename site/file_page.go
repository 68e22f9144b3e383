package site

import (
	"html/template"
	"path"
	"slices"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace"
)

func (b *builder) filePages() []step {
	return each(b.files, func(f *tracedFile) step {
		return stepFor(b.fileURL(f), func() error {
			b.divided(f)
			whole := page{url: f.url, title: f.name}
			return writeParts(b, whole, len(f.parts), func(m *markup, n int, others pager) {
				b.viewFrom(f.url).writeFile(m, f, f.parts[n], others)
			})
		})
	})
}

// writeFile shows one part of a traced file: its markers in context, its tests, and what they reach.
func (v view) writeFile(m *markup, f *tracedFile, stretches []stretch, others pager) {
	m.add("<h1><code>", escaped(path.Base(f.path)), "</code></h1>\n", `<p class="about">`)
	if isWholeFile(stretches[0].item) {
		m.add(stretches[0].badges, " ")
	}
	m.add(escaped(f.contents()), " · ", escaped(f.name))
	v.writeHosted(m, "hosted", f.path, 1)
	m.add("</p>\n")
	for _, s := range stretches {
		if isWholeFile(s.item) {
			v.writeWholeFile(m, s)
		} else {
			v.writeTest(m, s)
		}
	}
	if len(others) > 0 {
		execute(v.builder, m, "pager", others)
	}
}

// writeWholeFile shows the file as an item of its own.
func (v view) writeWholeFile(m *markup, s stretch) {
	m.add("<h2>Markers</h2>\n")
	if len(s.Upstream) > 0 {
		m.excerpt(s.lines)
		m.add("\n")
		m.some(firstOf(s.Upstream, partRows/2, v.cited))
	} else {
		m.add(`<p class="quiet">This file cites no item.</p>`, "\n")
	}
	v.writeTraceAndControl(m, s.item)
}

func (v view) cited(link *trace.Link) template.HTML {
	return escaped(link.Kind) + " " + v.listed(v.byRef(link.Upstream())) + caveat(link)
}

// writeTest gives a test's links and findings with its first stretch.
func (v view) writeTest(m *markup, s stretch) {
	name, isFirst := testName(s.item), s.index == 0
	m.add(`<section class="test"`)
	if isFirst {
		m.add(` id="`, template.HTML(address.Anchor(name)), `"`)
	}
	m.add(">\n<h2><code>", breakable(name), "</code> ")
	if isFirst {
		m.add(s.badges)
		v.writeHosted(m, "hosted-test", s.Path, s.Line)
	}
	m.add("</h2>\n")
	if s.total > 1 {
		m.add(`<p class="note">`, escaped("This test has "+count(s.allLines, "line")+", and is shown in "+
			count(s.total, "piece")+". This is piece "+number(s.index+1)+"."), "</p>")
	}
	m.excerpt(s.lines)
	m.add("\n")
	if isFirst {
		v.writeTestTrace(m, s.item)
	}
	m.add("</section>\n")
}

// writeTestTrace lists what a test cites, and the ancestors beyond those.
func (v view) writeTestTrace(m *markup, it *item) {
	reach := v.Reach(it.position)
	isCited := map[trace.Ref]bool{}
	for _, link := range it.Upstream {
		isCited[link.Upstream()] = true
	}
	ancestors := slices.Concat(reach.Impact.Upstream, reach.Impact.Origins)
	beyond := where(ancestors, func(a *trace.Item) bool { return !isCited[a.Ref()] })
	links, reaches := firstOf(it.Upstream, testReach, v.cited), firstOf(beyond, testReach, v.listedItem)
	reaches.More += reach.Above - len(ancestors)
	if len(links.Rows) > 0 {
		m.some(links)
	}
	if len(reaches.Rows)+reaches.More > 0 {
		m.add("<h3>And through those</h3>\n")
		m.some(reaches)
	}
	if links.More+reaches.More > 0 {
		m.add("<p>", anchor(v.builderURL(it), "The builder lists them all."), "</p>\n")
	}
	if len(reach.Impact.Candidate) > 0 {
		m.impactsLine(reach.Impact)
	}
	control := v.controlOf(it)
	if control != nil {
		execute(v.builder, m, "its-findings", control)
		execute(v.builder, m, "history", control)
	}
}
