package project

import (
	"path"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/markdown"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/resolve"
)

// source is an external or a sibling, and what a reader must know about it.
type source struct {
	resolve.Source
	// sibling is nil for an external.
	sibling *member
	notices []trace.Notice
}

func (s *source) note(code codes.Code, format string, args ...any) {
	s.notices = append(s.notices, trace.Noticef(code, format, args...))
}

// readSources reads the declarations of each external and sibling, and none of their links.
//
// Implements: DSN-RESOLVE
func (s *snapshot) readSources() {
	for _, external := range s.config.Externals {
		s.sources = append(s.sources, s.readExternal(external))
	}
	for _, sibling := range s.config.Siblings {
		s.sources = append(s.sources, s.readSibling(sibling))
	}
}

func (s *snapshot) readExternal(e config.External) source {
	read := source{Source: resolve.Source{Owns: e.ID}}
	c := &config.Config{Types: []config.Type{{Entry: e.Entry, ID: e.ID, Label: e.Label, Origin: true}}}
	var file *extract.File
	text, err := s.readNamed(e.Source)
	if err == nil {
		file, err = markdown.NewExtractor(c, marker.NewVocabulary(c)).Extract(e.Source, text)
	}
	if err != nil {
		read.note(codes.ExternalUnread, "external %s: NOT VERIFIED — cannot read %s%s", e.Name, e.Source, baseline.Because(err))
		return read
	}
	catalog, faults := resolve.Declared(c, []*extract.File{file}, func(item *trace.Item) { item.External = true })
	read.Catalog = catalog
	read.noteFaults("external "+e.Name, "", slices.Concat(file.Findings, faults))
	return read
}

func (s *snapshot) readSibling(entry config.Sibling) source {
	m := s.roster.lookup(entry, func() *member {
		m := (&member{location: *s.location, checkedOut: true}).sibling(entry)
		m.read(true)
		return m
	})
	read := source{Source: resolve.Source{Sibling: entry.Name, Owns: entry.ID}, sibling: m}
	read.Alias = slices.ContainsFunc(s.sources, func(earlier source) bool {
		return earlier.sibling != nil && (earlier.sibling == m || (earlier.sibling.isAt(m) && earlier.sibling.entry.Ref == entry.Ref))
	})
	for _, problem := range m.faults {
		if m.isRead() {
			read.notices = append(read.notices, m.noticeOf(problem))
		} else {
			read.note(codes.SiblingUnread, "sibling %s: %s", entry.Name, problem.Message)
		}
	}
	if !m.isRead() {
		return read
	}
	folder := &member{name: entry.Name, declarer: m, path: entry.Path}
	pin := m.pin()
	relabel := func(item *trace.Item) { item.Repo, item.Path, item.Pin = entry.Name, folder.shown(item.Path), pin }
	var faults []trace.Finding
	if m.export != nil {
		read.Catalog, faults = resolve.Listed(m.config, m.export.Items, relabel), slices.Clone(m.export.Findings)
	} else {
		documents := slices.DeleteFunc(slices.Clone(m.current.scanned.Files), func(f *extract.File) bool {
			return !config.IsMarkdown(f.Path) || !m.config.Traces(f.Path)
		})
		read.Catalog, faults = resolve.Declared(m.config, documents, relabel)
		faults = append(faults, m.current.scanned.Findings()...)
	}
	if entry.Ref != "" || entry.Export != "" {
		read.notices = append(read.notices, m.readNotices()...)
	}
	read.note(codes.SiblingNotFollowed, "sibling %s: links written there are not followed", entry.Name)
	read.noteFaults("sibling "+entry.Name, entry.Path, faults)
	return read
}

// noteFaults says when a source's declarations cannot all be trusted. Mending them is the source's own business.
func (s *source) noteFaults(name, folder string, faults []trace.Finding) {
	for _, fault := range finding.Sorted(faults) {
		if fault.Code.Has(codes.TaintsSource) {
			s.note(codes.SourceFaulty, "%s: partly NOT VERIFIED — %s:%d: %s", name, path.Join(folder, fault.Path), fault.Line, fault.Message)
			return
		}
	}
}

// unreadSources returns the notices of the sources that could not be read; with citedOnly, of those that are cited.
// A stale one counts either way. Across repositories, siblings are members, and answer for themselves.
func (m *member) unreadSources(citedOnly bool) []string {
	var messages []string
	s := m.current
	for i, source := range s.sources {
		if source.sibling != nil && m.joined != nil {
			continue
		}
		isStale := source.Catalog != nil && source.sibling != nil && len(source.sibling.faults) > 0
		if isStale || (source.Catalog == nil && (!citedOnly || s.Unverified[i] > 0)) {
			messages = append(messages, source.notices[0].Message)
		}
	}
	return messages
}
