package product

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/report"
)

// reading is a repository whose files were scanned or whose export was read. None of its links is resolved yet.
type reading struct {
	address
	medium
	// Config is empty if it is not known.
	Config *config.Config
	// Pin is the ref that it is known to be at, or "".
	Pin string
	// isRead is false if nothing could be read. The first of the faults then says why.
	isRead bool
	faults []report.Problem
	// uncommitted is set if the checkout that an export stands for has changes that it may not hold.
	uncommitted bool
	// remarks says how other configurations name it.
	remarks  []string
	siblings *siblings
}

// medium is what a repository is read from: its files, or an export. One that is unread is an empty export.
type medium interface {
	// Declarations returns the document items, made fit for another graph by relabel, and the faults among them.
	Declarations(relabel func(*trace.Item)) (*resolve.Catalog, []trace.Finding)
	// CommitRead returns the commit that was read, or "".
	CommitRead() string
	// State also says whether what was read may differ from that commit.
	State() (commit string, dirty bool)
}

func ownReading(scan *repo.Scan) *reading {
	return &reading{
		address: address{Folder: scan.Folder, checkedOut: true},
		medium:  scan, Config: scan.Config, isRead: true, siblings: &siblings{},
	}
}

// read scans a sibling, or takes in its export. It does not fail: what goes wrong is the reading's first fault.
func (a address) read(options read.Options) *reading {
	var err error
	if a.checkedOut {
		a.Git, err = a.Disk.OpenRepo(a.Root)
	}
	var r *reading
	switch {
	case !a.isReachable():
		err = a.unreachable()
	case err != nil:
	case a.entry.Export != "":
		r, err = a.readExport()
	default:
		r, err = a.readFiles(options)
	}
	if err != nil {
		problem := a.problemOf(err)
		empty := &export{export: federation.EmptyExport(), at: a, unread: problem}
		r = &reading{medium: empty, Config: &config.Config{}, faults: []report.Problem{*problem}}
	}
	r.address = a
	r.isRead = err == nil
	r.siblings = &siblings{}
	return r
}

func (a address) problemOf(err error) *report.Problem {
	if problem, ok := errors.AsType[*report.Problem](err); ok {
		return problem
	}
	if errors.Is(err, repo.ErrNoConfig) {
		return NotVerified(report.Missing, err, `run "tracemark init" there, or correct siblings.`+a.entry.Name)
	}
	return NotVerified(report.Corrupt, err, "mend it, or correct siblings."+a.entry.Name)
}

// NotVerified makes a problem of the first line of an error.
func NotVerified(kind report.ProblemKind, err error, fix string) *report.Problem {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return &report.Problem{Kind: kind, Message: "NOT VERIFIED — " + cause, Fix: fix}
}

func (a address) unreachable() *report.Problem {
	place, fix := a.declarer.Shown(a.entry.Path), "check it out there, or give its export"
	if a.entry.Export != "" {
		place = a.shownExport()
		fix = `put the file that its "tracemark export trace" writes there`
	}
	if !a.declarer.checkedOut {
		fix = fmt.Sprintf("name %s under siblings here, since %s is not checked out", a.entry.Name, a.declarer.Name)
	}
	return &report.Problem{Kind: report.Missing, Message: "NOT REACHABLE at " + place, Fix: fix}
}

func (a address) readFiles(options read.Options) (*reading, error) {
	list := a.listWorking
	if a.entry.Ref != "" {
		list = a.listPinned
	}
	version, err := list()
	if err != nil {
		return nil, err
	}
	scan, err := a.Scan(version, options)
	return &reading{medium: scan, Config: scan.Config, Pin: a.entry.Ref}, err
}

func (a address) listWorking() (v repo.Version, err error) {
	if !a.checkedOut {
		return v, NotVerified(report.Missing, fmt.Errorf("%s is a bare clone", a.path), "set siblings."+a.entry.Name+".ref")
	}
	if v.Config, err = a.ReadConfig(a.Shown(config.FileName)); err != nil {
		return v, err
	}
	v.Files, err = a.Disk.Working(a.Root, a.Git)
	return v, err
}

func (a address) listPinned() (v repo.Version, err error) {
	v.Pin = a.entry.Ref
	if a.Git == nil {
		return v, NotVerified(report.Missing, fmt.Errorf("%s is in no git repository, so it has no %s", a.path, v.Pin),
			"clone it there, or remove the ref")
	}
	if v.Commit, err = a.Git.Resolve(v.Pin); err != nil {
		return v, NotVerified(report.Missing, err, fmt.Sprintf("do that in %s, or correct siblings.%s.ref", a.path, a.entry.Name))
	}
	if v.Config, err = a.ConfigAt(v.Commit, v.Pin); err != nil {
		return v, err
	}
	if v.Config == nil {
		return v, NotVerified(report.Missing, fmt.Errorf("%s has no %s at %s", a.path, config.FileName, v.Pin),
			"pin it to a revision that has one")
	}
	v.Config.StartPathsAt(a.Root)
	v.Files, err = a.Git.Revision(v.Commit)
	return v, err
}
