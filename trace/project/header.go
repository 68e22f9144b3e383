package project

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/report"
)

const modulePath = "github.com/tracemark/tracemark"

// Version returns tracemark's version, from the information that the Go toolchain put into the program.
func Version() string {
	version := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath {
				version = module.Version
			}
		}
	}
	return cmp.Or(version, "(devel)")
}

// header starts a report of some kind, with the limits that hold for every query.
func (p *Project) header(kind string) report.Header {
	h := report.Header{Schema: "tracemark." + kind + "/1", Name: p.current.config.Name, Notices: p.notices(), Scope: p.scope()}
	if p.options.Provenance {
		h.Provenance = p.provenance()
	}
	return h
}

func (p *Project) provenance() *report.Provenance {
	provenance := &report.Provenance{Version: Version(), ConfigDigest: p.current.config.Digest, Results: p.resultFiles}
	provenance.Commit, provenance.Dirty = p.state()
	return provenance
}

func (p *Project) notices() []trace.Notice {
	notices := []trace.Notice{}
	if p.inferred {
		notices = append(notices, inferredNotice())
	}
	if !p.options.AcrossRepos {
		return append(notices, p.ownNotices(p.evidence.Notices)...)
	}
	notices = append(notices, p.siblingNotices()...)
	for _, m := range p.members {
		notices = append(notices, m.adopt(m.ownNotices(nil))...)
	}
	return append(notices, p.evidence.Notices...)
}

// ownNotices returns the limits of reading one member, with those of any test reports in their place.
func (m *member) ownNotices(ofEvidence []trace.Notice) []trace.Notice {
	if m.export != nil {
		return m.export.Notices
	}
	if m.current == nil {
		return nil
	}
	var notices []trace.Notice
	for _, source := range m.current.sources {
		notices = append(notices, source.notices...)
	}
	notices = slices.Concat(notices, m.control().Notices, m.current.scanned.Notices(), m.current.Notices, ofEvidence)
	if m.repo != nil && m.repo.Unsupported() != nil {
		notices = append(notices, trace.Notice{
			Code:    codes.GitUnread,
			Message: fmt.Sprintf("git: NOT READ — %v; tracked files that an ignore pattern matches are not scanned", m.repo.Unsupported()),
		})
	}
	return append(notices, m.current.configNotices()...)
}

func inferredNotice() trace.Notice {
	return trace.Notice{
		Code:    codes.ConfigInferred,
		Message: fmt.Sprintf(`configuration: there is no %s, so one was inferred; "tracemark init" shows and saves it`, config.FileName),
	}
}

// configNotices names the parts of the configuration that found nothing to apply to.
func (s *snapshot) configNotices() []trace.Notice {
	var notices []trace.Notice
	for _, t := range s.config.Types {
		if !slices.ContainsFunc(s.Graph.Items(), func(item *trace.Item) bool { return item.Type == t.Name && item.IsLocal() }) {
			notices = append(notices, trace.Notice{Code: codes.TypeEmpty, Message: "none found: " + lookedFor(t)})
		}
	}
	return notices
}

func lookedFor(t config.Type) string {
	form := `headings "Requirement N"`
	if t.ID != nil {
		form = fmt.Sprintf("IDs that match '%s'", t.ID)
	}
	return fmt.Sprintf("%s, by %s in %s", t.Label, form, cmp.Or(t.Files.String(), "any Markdown file"))
}
