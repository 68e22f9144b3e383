package site

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/site/internal/address"
	"github.com/tracemark/tracemark/trace/report"
)

// ErrNoFile is for a path at which a site has nothing.
var ErrNoFile = errors.New("the site has no such file")

// OnDemand makes single files of a site, and works out only what each needs. It is safe for concurrent use.
type OnDemand struct {
	builder *builder
	// findImages sets every text, so that all the images of the site are known.
	findImages func() error
}

// NewOnDemand makes no file yet.
func NewOnDemand(r *report.Site) (*OnDemand, error) {
	b, err := newBuilder(r)
	if err != nil {
		return nil, err
	}
	return &OnDemand{b, sync.OnceValue(func() error {
		discarding := *b
		discarding.out.Put = func(string, []byte) error { return nil }
		return discarding.run(discarding.proseSteps())
	})}, nil
}

// File returns what Build puts at a path, or ErrNoFile if it puts nothing there.
func (s *OnDemand) File(name string) (content []byte, err error) {
	b := *s.builder
	b.only = name
	b.out.Put = func(url string, made []byte) error {
		if url == name {
			content = bytes.Clone(made)
		}
		return nil
	}
	steps, err := s.stepsFor(&b, name)
	if err == nil {
		err = b.run(steps)
	}
	if err == nil && content == nil {
		return nil, ErrNoFile
	}
	return content, err
}

func (s *OnDemand) stepsFor(b *builder, name string) ([]step, error) {
	mayMake := func(s step) bool { return address.IsPartOf(name, s.url) || slices.Contains(s.with, name) }
	if path.Dir(name) == "images" {
		// A browser asks for an image after the page that shows it, which has made it known.
		steps := where(b.imageCopies(), mayMake)
		if len(steps) > 0 {
			return steps, nil
		}
		err := s.findImages()
		return where(b.imageCopies(), mayMake), err
	}
	for _, f := range b.folders() {
		if !slices.Contains(f.names, path.Dir(name)) {
			continue
		}
		steps := where(f.plan(), mayMake)
		if len(steps) > 0 {
			return steps, nil
		}
	}
	return nil, nil
}

// proseSteps returns those that set Markdown, and so may show an image.
func (b *builder) proseSteps() []step {
	return slices.Concat(b.documentPages(), b.itemPages(), b.requestPages())
}
