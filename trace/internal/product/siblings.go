package product

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/resolve"
	"github.com/tracemark/tracemark/trace/report"
)

// siblings holds those of one repository, so that each is read once however many of its revisions name it.
type siblings struct {
	mutex   sync.Mutex
	byEntry map[config.Sibling]*reading
}

// lookUp returns the reading for an entry, and calls find if there is none yet.
func (s *siblings) lookUp(entry config.Sibling, find func() *reading) *reading {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	entry.Line, entry.ID = 0, nil
	if s.byEntry == nil {
		s.byEntry = map[config.Sibling]*reading{}
	}
	if s.byEntry[entry] == nil {
		s.byEntry[entry] = find()
	}
	return s.byEntry[entry]
}

// sibling returns one that r names. Unless it is a member already, only its documents are read.
func (r *reading) sibling(entry config.Sibling) *reading {
	return r.siblings.lookUp(entry, func() *reading { return r.locate(entry).read(read.Options{DocumentsOnly: true}) })
}

// sources is r's [repo.ReadSiblings].
//
// Implements: DSN-RESOLVE
func (r *reading) sources(entries []config.Sibling) []repo.Source {
	sources := make([]repo.Source, len(entries))
	for i, entry := range entries {
		sibling := r.sibling(entry)
		sources[i] = sibling.asSource(entry)
		sources[i].Alias = slices.ContainsFunc(entries[:i], func(earlier config.Sibling) bool {
			other := r.sibling(earlier)
			return other == sibling || (other.isAt(sibling.address) && other.entry.Ref == entry.Ref)
		})
	}
	return sources
}

// asSource gives what r declares, in the terms of a repository that names it by an entry.
func (r *reading) asSource(entry config.Sibling) repo.Source {
	source := repo.Source{Source: resolve.Source{Sibling: entry.Name, Owns: entry.ID}}
	if !r.isRead {
		source.Notices = []trace.Notice{trace.Noticef(codes.SiblingUnread, "sibling %s: %s", entry.Name, r.faults[0].Message)}
		return source
	}
	source.Stale = len(r.faults) > 0
	for _, problem := range r.faults {
		source.Notices = append(source.Notices, r.noticeOf(problem))
	}
	if entry.Ref != "" || entry.Export != "" {
		source.Notices = append(source.Notices, r.howRead()...)
	}
	source.Notices = append(source.Notices,
		trace.Noticef(codes.SiblingNotFollowed, "sibling %s: links written there are not followed", entry.Name))
	asNamed := address{Name: entry.Name, path: entry.Path}
	catalog, faults := r.Declarations(func(item *trace.Item) {
		item.Repo = entry.Name
		item.Path = asNamed.Shown(item.Path)
		item.Pin = r.Pin
	})
	source.Catalog = catalog
	if exported, isExport := r.medium.(*export); isExport {
		source.Uncomparable = exported.export.Uncomparable()
	}
	source.NoteFaults("sibling", entry.Entry, entry.Path, faults)
	return source
}

// readAll reads a repository's siblings whole, and theirs in turn. It returns each once, nearest first.
//
// Implements: DSN-FEDERATION
func readAll(own *reading) []*reading {
	all := []*reading{own}
	// The list grows while it is gone through.
	for next := 0; next < len(all); next++ {
		r := all[next]
		for _, entry := range r.Config.Siblings {
			sibling := r.siblings.lookUp(entry, func() *reading { return findOrRead(all, r.locate(entry)) })
			if !slices.Contains(all, sibling) {
				all = append(all, sibling)
			}
		}
	}
	return all
}

// findOrRead returns the known repository that an address stands for, or else reads it as a new one.
func findOrRead(known []*reading, a address) *reading {
	i := slices.IndexFunc(known, func(r *reading) bool { return a.isAt(r.address) })
	if i < 0 {
		i = slices.IndexFunc(known, a.goesBy)
	}
	if i >= 0 {
		known[i].reconcile(a)
		return known[i]
	}
	own := known[0]
	isTaken := slices.ContainsFunc(known, func(r *reading) bool { return r.Name == a.Name })
	if isTaken || (a.Name == own.Config.Name && a.declarer != own) {
		// No configured name holds a slash.
		a.Name = a.declarer.Name + "/" + a.Name
	}
	return a.read(read.Options{})
}

// goesBy reports whether a known repository has the address's name, where no folder can tell the two apart.
func (a address) goesBy(known *reading) bool {
	isNamed := a.Name == known.Name || a.Name == known.Config.Name
	// One configuration does not give a repository two entries of one name, or name itself without a folder.
	if !isNamed || a.declarer == known.declarer || a.declarer == known {
		return false
	}
	if !a.declarer.checkedOut && !a.isReachable() {
		return true
	}
	return (known.isRead && !known.checkedOut) || (a.isReachable() && !a.checkedOut)
}

// reconcile deals with a second mention of r, which may ask for another revision. One graph holds one:
// that of the nearest mention. Only the own repository may overrule a pin with another.
func (r *reading) reconcile(again address) {
	if again.entry.Name != r.Name && r.Name != "" {
		r.remarks = append(r.remarks, fmt.Sprintf("%s calls it %s", again.declarer.label(), again.entry.Name))
	}
	ref := again.entry.Ref
	isTwice := again.declarer == r.declarer
	if !r.isRead || ref == r.entry.Ref || (ref == "" && !isTwice) {
		return
	}
	if ref != "" && r.entry.Ref != "" && (federation.Stamp{Commit: r.CommitRead()}).Against(r.Wanted(ref)) == nil {
		return
	}
	message := fmt.Sprintf("%s wants it at %s, but it is read at %s",
		again.declarer.label(), cmp.Or(ref, "its working tree"), cmp.Or(r.entry.Ref, "its working tree"))
	switch {
	case isTwice:
		r.faults = append(r.faults, report.Problem{
			Kind: report.Stale, Message: "STALE — " + message, Fix: "give both of its names one ref",
		})
	case r.entry.Ref != "" && r.declarer.Name != "":
		r.faults = append(r.faults, report.Problem{
			Kind: report.Stale, Message: "STALE — " + message + " for " + r.declarer.Name,
			Fix: "pin both to one revision, or name it under siblings here with the ref that counts",
		})
	default:
		r.remarks = append(r.remarks, message)
	}
}
