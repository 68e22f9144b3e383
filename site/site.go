// Package site turns reports into HTML: a static site, or one self-contained file.
//
// Its pages need no server, load nothing from another host, and can be read
// without JavaScript. It decides nothing: all that it shows is in the report.
package site

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"sync"
	"sync/atomic"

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
	b := &builder{Site: r, out: out, markdown: prose.NewConverter()}
	b.buffers.New = func() any { return new(bytes.Buffer) }
	var err error
	b.templates, err = parseTemplates()
	if err != nil {
		return err
	}
	b.catalog = newCatalog(r)
	b.matrices = b.findMatrices()
	if err := b.makeFrames(); err != nil {
		return err
	}
	// The longest steps come first, so that no core is left with one of them at the end.
	return b.run(slices.Concat(
		b.downloads(), b.data(), b.matrixPages(), b.chainsPages(),
		[]step{b.assets, b.overviewPage, b.builderPage, b.provenancePages},
		[]step{b.findingPages, b.verdictPages, b.changePages, b.requestPages},
		b.documentPages(), interleaved(b.itemPages(), b.filePages()),
	))
}

// builder is one build. Once its steps run, only its pool and its images change.
type builder struct {
	*report.Site
	*catalog
	out       Output
	templates *template.Template
	markdown  *prose.Converter
	frames    map[frameKey]frame
	matrices  []*matrix
	buffers   sync.Pool
	images    images
}

// step makes some files.
type step func() error

// interleaved mixes the steps that fill two folders, since a system makes files in one folder one at a time.
func interleaved(a, b []step) []step {
	mixed := make([]step, 0, len(a)+len(b))
	for i := range max(len(a), len(b)) {
		mixed = append(append(mixed, a[min(i, len(a)):min(i+1, len(a))]...), b[min(i, len(b)):min(i+1, len(b))]...)
	}
	return mixed
}

// run takes the steps on every core, until one fails. A panic is raised again in the caller, where it can be recovered.
func (b *builder) run(steps []step) error {
	var done atomic.Int64
	err := parallel.Try(len(steps), func(i int) error {
		if err := steps[i](); err != nil {
			return err
		}
		if b.out.Progress != nil {
			b.out.Progress(int(done.Add(1)), len(steps))
		}
		return nil
	})
	return cmp.Or(err, b.images.err)
}
