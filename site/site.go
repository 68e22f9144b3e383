// Package site turns reports into HTML: a static site, or one self-contained file.
//
// Its pages need no server, load nothing from another host, and can be read
// without JavaScript. It decides nothing: all that it shows is in the report.
package site

import (
	"cmp"
	"html/template"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/site/internal/prose"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

// Output receives a site. Its functions are called from several goroutines at once.
type Output struct {
	// Put is called once for each file, with a relative path that has slashes. It must not keep content.
	Put func(path string, content []byte) error
	// Progress, unless it is nil, is told how many of the build's steps are done.
	Progress func(done, total int)
}

// Build makes every file of a site. The same report gives the same files, in no fixed order.
//
// Implements: DSN-SITE
func Build(r *report.Site, out Output) error {
	b, err := newBuilder(r)
	if err != nil {
		return err
	}
	b.out = out
	// Nearly every folder needs every item, so they are made first, on every core.
	b.items()
	folders := b.folders()
	planned := make([][]step, len(folders))
	parallel.Each(len(folders), func(i int) { planned[i] = folders[i].plan() })
	err = b.run(interleaved(planned))
	if err != nil {
		return err
	}
	// Only now are the images known. Progress would start again for them.
	b.out.Progress = nil
	return b.run(b.imageCopies())
}

// builder makes files of one site. Its copies share all but out and only, and are safe for concurrent use.
type builder struct {
	*catalog
	out Output
	// only is the one file that is asked for, or "" if all are.
	only      string
	templates *template.Template
	markdown  *prose.Converter
	frames    map[frameKey]frame
	matrices  func() []*matrix
	buffers   *markups
	images    *images
}

func newBuilder(r *report.Site) (*builder, error) {
	templates, err := parsedTemplates()
	if err != nil {
		return nil, err
	}
	b := &builder{
		catalog: newCatalog(r), templates: templates, markdown: prose.NewConverter(),
		buffers: &markups{}, images: &images{loaders: map[string]func() []byte{}},
	}
	b.matrices = sync.OnceValue(b.findMatrices)
	return b, b.makeFrames()
}

func (b *builder) wants(url string) bool { return b.only == "" || b.only == url }

// step makes the file at url, or each part of the page there, and the files that go with it.
type step struct {
	url  string
	with []string
	take func() error
}

func stepFor(url string, take func() error) step { return step{url: url, take: take} }

// folder plans the steps that fill some folders of the site. Its top is ".".
type folder struct {
	names []string
	plan  func() []step
}

// folders has all of the site but its images. Of two with the same name, the one that is quicker to plan comes first.
func (b *builder) folders() []folder {
	return []folder{
		{[]string{"."}, b.topPages},
		{[]string{"assets"}, b.assets},
		{[]string{"data"}, b.data},
		{[]string{"items"}, b.itemPages},
		{[]string{"files"}, b.filePages},
		{[]string{"documents"}, b.documentPages},
		{[]string{"requests"}, b.requestPages},
		{[]string{"verdicts"}, b.verdictPages},
		{[]string{"findings", "rules", "."}, b.findingPages},
		{[]string{"lists", "."}, b.overviewPages},
		{[]string{"forward", "backward", "data"}, b.matrixPages},
		{[]string{"chains"}, b.chainsPages},
	}
}

// topPages has the longest steps first, so that no core is left with one of them at the end.
func (b *builder) topPages() []step {
	return slices.Concat(b.downloads(), []step{
		stepFor(address.Code, b.codeIndex), stepFor(address.Documents, b.documentIndex),
		stepFor(address.Matrices, b.matrixIndex), stepFor(address.Changes, b.changePages),
		stepFor(address.Requests, b.requestIndex), stepFor(address.Builder, b.builderPage),
	}, b.provenancePages())
}

// interleaved spreads each folder's steps over the whole build, since a system makes files in one folder one at a time.
func interleaved(folders [][]step) (mixed []step) {
	rounds := len(slices.MaxFunc(folders, func(a, b []step) int { return cmp.Compare(len(a), len(b)) }))
	taken := make([]int, len(folders))
	mixed = make([]step, 0, 2*rounds)
	for round := range rounds {
		for i, steps := range folders {
			if taken[i]*rounds <= round*len(steps) && taken[i] < len(steps) {
				mixed = append(mixed, steps[taken[i]])
				taken[i]++
			}
		}
	}
	return mixed
}

// run takes the steps on every core, until one fails. A panic is raised again in the caller, where it can be recovered.
func (b *builder) run(steps []step) error {
	var done atomic.Int64
	err := parallel.Try(len(steps), func(i int) error {
		if err := steps[i].take(); err != nil {
			return err
		}
		if b.out.Progress != nil {
			b.out.Progress(int(done.Add(1)), len(steps))
		}
		return nil
	})
	return cmp.Or(err, b.failure())
}
