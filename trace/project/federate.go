package project

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/federation"
	"github.com/tracemark/tracemark/trace/report"
)

// federate reads the siblings, nearest first, and joins them with this repository.
//
// Implements: DSN-FEDERATION
func (p *Project) federate() {
	// The list grows while it is gone through.
	for next := 0; next != len(p.members); next++ {
		m := p.members[next]
		for _, entry := range m.entries() {
			m.siblings = append(m.siblings, m.roster.lookup(entry, func() *member { return p.admit(m.sibling(entry)) }))
		}
	}
	p.link(p.options.Baseline)
	joined := make([]*federation.Member, len(p.members))
	for i, m := range p.members {
		m.joined = &federation.Member{Name: m.name, Pin: m.pin(), Siblings: map[string]*federation.Member{}, Locate: m.shown, Identify: m.identifier()}
		if joined[i] = m.joined; m.current != nil && i > 0 {
			m.link("")
		}
		if m.current != nil {
			m.joined.Graph = m.current.Graph
		} else if m.export != nil {
			m.joined.Graph = m.export.Graph
		}
	}
	for _, m := range p.members {
		for i, entry := range m.entries() {
			m.joined.Siblings[entry.Name] = m.siblings[i].joined
		}
	}
	p.graph = federation.Merge(joined)
}

// entries returns the siblings that the member names. An export without a configuration gives their names alone, so they are looked for beside it.
func (m *member) entries() []config.Sibling {
	if m.config != nil {
		return m.config.Siblings
	}
	var entries []config.Sibling
	for i := 0; m.export != nil && i < len(m.export.Items); i++ {
		name := m.export.Items[i].Repo
		if name != "" && !slices.ContainsFunc(entries, func(s config.Sibling) bool { return s.Name == name }) {
			entries = append(entries, config.Sibling{Entry: config.Entry{Name: name}, Path: "../" + name})
		}
	}
	return entries
}

// admit returns the member that is the same repository as the candidate, or else reads the candidate as a new one.
func (p *Project) admit(candidate *member) *member {
	for _, same := range []func(*member) bool{candidate.isAt, candidate.goesBy} {
		if i := slices.IndexFunc(p.members, same); i >= 0 {
			p.members[i].reconcile(candidate)
			_ = candidate.Close() // It has read nothing.
			return p.members[i]
		}
	}
	if (candidate.name == p.config.Name && candidate.declarer != p.member) || p.memberNamed(candidate.name) != nil {
		// No configured name holds a slash.
		candidate.name = candidate.declarer.name + "/" + candidate.name
	}
	candidate.read(false)
	p.members = append(p.members, candidate)
	return candidate
}

// isAt reports whether another member has the same folder, or the same export.
func (m *member) isAt(other *member) bool {
	file := func(m *member) string {
		if m.entry.Export == "" || m.declarer.root == "" {
			return ""
		}
		return realPath(m.declarer.onDisk(m.entry.Export))
	}
	return (m.root != "" && m.root == other.root) || (file(m) != "" && file(m) == file(other))
}

// goesBy reports whether another member has its name, where no folder can tell the two apart.
func (m *member) goesBy(other *member) bool {
	isNamed := m.name == other.name || (other.config != nil && m.name == other.config.Name)
	// One configuration does not give a repository two entries of one name, or name itself without a folder.
	if !isNamed || m.declarer == other.declarer || m.declarer == other {
		return false
	}
	if !m.declarer.checkedOut && !m.isReachable() {
		return true
	}
	return (other.isRead() && !other.checkedOut) || (m.isReachable() && !m.checkedOut)
}

// reconcile deals with a second mention of the member, which may ask for another revision. One graph holds one:
// that of the nearest mention. Only this repository may overrule a pin with another.
func (m *member) reconcile(again *member) {
	if again.entry.Name != m.name && m.name != "" {
		m.remarks = append(m.remarks, fmt.Sprintf("%s calls it %s", again.declarer.label(), again.entry.Name))
	}
	ref := again.entry.Ref
	isTwice := again.declarer == m.declarer
	if !m.isRead() || ref == m.entry.Ref || (ref == "" && !isTwice) {
		return
	}
	read := federation.Stamp{Commit: m.commit()}
	if ref != "" && m.entry.Ref != "" && read.Against(m.wantedCommit(ref)) == nil {
		return
	}
	message := fmt.Sprintf("%s wants it at %s, but it is read at %s", again.declarer.label(), cmp.Or(ref, "its working tree"), cmp.Or(m.entry.Ref, "its working tree"))
	switch {
	case isTwice:
		m.faults = append(m.faults, report.Problem{Kind: report.Stale, Message: "STALE — " + message, Fix: "give both of its names one ref"})
	case m.entry.Ref != "" && m.declarer.name != "":
		m.faults = append(m.faults, report.Problem{
			Kind: report.Stale, Message: "STALE — " + message + " for " + m.declarer.name,
			Fix: "pin both to one revision, or name it under siblings here with the ref that counts",
		})
	default:
		m.remarks = append(m.remarks, message)
	}
}

func (m *member) label() string { return cmp.Or(m.name, "this repository") }

// identifier returns a function that names a document of the member by its real place, if it has one.
func (m *member) identifier() func(string) string {
	known := map[string]string{"": ""}
	return func(file string) string {
		if _, done := known[file]; !done && m.checkedOut {
			known[file] = realPath(m.onDisk(file))
		}
		return known[file]
	}
}
