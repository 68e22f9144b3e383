// Package project is the front door to tracemark: Open a repository, then call
// one method for each query. It returns data, and writes nothing but a cache that it is given.
package project

import (
	"sync"

	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/risk"
	"github.com/tracemark/tracemark/trace/internal/sitedata"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
)

type (
	// Options holds what bears on every query.
	Options = product.Options
	// Memory saves work between one Open and the next.
	Memory = product.Memory
	// Texts keeps the files that one site showed for the next.
	Texts = sitedata.Texts
	// Record tells when something that a project has read has changed.
	Record = tree.Record
)

// NewRecord returns an empty record for the project at a root.
func NewRecord(root string) *Record { return tree.NewRecord(root) }

// Project is one scan of a working tree. Its methods are safe for concurrent use.
// Some queries read files and git again, so it is for one state of the disk: a [Record] tells when that is over.
type Project struct {
	product *product.Product
	// own is the product's own repository.
	own  *repo.Repo
	risk *risk.Assessor
}

// Open scans the project that holds dir. Its root is the nearest folder upward
// with a .tracemark.yaml, else the top of the git repository, else dir.
func Open(dir string, options Options) (*Project, error) {
	p, err := product.Open(dir, options)
	if err != nil {
		return nil, err
	}
	return projectOf(p), nil
}

func projectOf(p *product.Product) *Project {
	return &Project{product: p, own: p.Own, risk: risk.NewAssessor(p)}
}

// Close releases the files that reading git's history opened, in the siblings too.
func (p *Project) Close() error { return p.product.Close() }

// Root returns the absolute path of the project's root.
func (p *Project) Root() string { return p.own.Root }

// Root returns the absolute path of the root of the project that holds dir, without reading its files.
func Root(dir string) (string, error) {
	disk := &tree.Disk{}
	defer disk.Close()
	_, folder, err := product.Locate(disk, dir)
	return folder.Root, err
}

// SiteQuery asks for all that a site shows.
type SiteQuery struct {
	// Against is the revision to show changes since, instead of the governing baseline.
	Against string
	// Texts, if set, has the site hold the text of the files that it shows. It then outlasts the project and any
	// change on the disk, but for its images and its list of uncommitted files. Otherwise it reads as it is asked.
	Texts *Texts
}

// Site answers the query.
func (p *Project) Site(query SiteQuery) (*report.Site, error) {
	var site *report.Site
	var empty report.Matrix
	var rows *rows
	var err error
	parallel.Do(
		func() { site, err = sitedata.Gather(p.product, query.Against, query.Texts) },
		func() { empty, rows = p.emptyMatrix(), p.rows() },
	)
	if err != nil {
		return nil, err
	}
	site.Header = empty.Header
	site.Row = rows.at
	site.Matrix = sync.OnceValue(func() *report.Matrix { return p.withRows(empty, rows) })
	site.Chains = sync.OnceValue(func() []*report.Chains { return p.topChains(site.Matrix()) })
	return site, nil
}

// Record gathers what is handed over with a release.
func (p *Project) Record() (*report.Record, error) {
	site, err := p.Site(SiteQuery{})
	if err != nil {
		return nil, err
	}
	return report.NewRecord(site, sitedata.OtherTexts(p.product), sitedata.Originals(p.product)), nil
}
