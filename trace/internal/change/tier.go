package change

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/owners"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

func tiers() []report.Tier {
	return []report.Tier{report.TierLow, report.TierMedium, report.TierHigh, report.TierCritical}
}

// ParseTier reads a tier's name in any letter case.
func ParseTier(name string) (report.Tier, error) {
	if tier := report.Tier(strings.ToUpper(name)); slices.Contains(tiers(), tier) {
		return tier, nil
	}
	return "", fmt.Errorf("there is no tier %q; give low, medium, high or critical", name)
}

// Reaches reports whether a tier is at or above another.
func Reaches(tier, least report.Tier) bool {
	return slices.Index(tiers(), tier) >= slices.Index(tiers(), least)
}

// conditions returns each condition that is met, highest first. There is always one.
func (d *Diff) conditions(r *report.ReviewPlan, o *Ownership) []report.Condition {
	var met []report.Condition
	add := func(tier report.Tier, format string, args ...any) {
		met = append(met, report.Condition{Tier: tier, Message: fmt.Sprintf(format, args...)})
	}
	counted := func(n int, what string, medium, high, critical int) {
		for i, least := range []int{critical, high, medium} {
			if n >= least {
				add(tiers()[len(tiers())-1-i], "%s (%d or more)", what, least)
				return
			}
		}
	}
	listed := func(tier report.Tier, what string, names []string) {
		if len(names) > 0 {
			add(tier, "%s: %s", what, words.Some(names))
		}
	}
	t := o.Tiers
	edges, packageEdges := countEdges(r)
	modules, newEdges, files := words.Count(len(r.Modules), "module"), words.Count(edges, "new dependency edge"), words.Count(len(d.Files), "file")
	counted(len(r.Modules), modules+" touched", t.Medium.Modules, t.High.Modules, t.Critical.Modules)
	counted(edges, newEdges, t.Medium.Edges, t.High.Edges, t.Critical.Edges)
	counted(len(d.Files), files+" changed", t.Medium.Files, t.High.Files, t.Critical.Files)
	if deleted := d.deleted(); deleted >= t.Deleted {
		add(report.TierCritical, "%s deleted (%d or more)", words.Count(deleted, "file"), t.Deleted)
	}
	listed(report.TierCritical, "a new edge between packages", packageEdges)
	listed(report.TierCritical, "the root manifest changed", d.pathsWhere(isRootManifest))
	listed(report.TierCritical, "an ownership file changed", d.pathsWhere(func(file string) bool { return slices.Contains(o.Files, file) }))
	listed(report.TierCritical, "the configuration changed", d.pathsWhere(func(file string) bool { return file == config.FileName }))
	listed(report.TierCritical, "an escalate path changed", d.pathsWhere(o.Escalate.Match))
	listed(report.TierHigh, "a critical file touched", r.Critical)
	if len(met) == 0 {
		add(report.TierLow, "%s, %s and %s", modules, newEdges, files)
	}
	slices.SortStableFunc(met, func(a, b report.Condition) int {
		return cmp.Compare(slices.Index(tiers(), b.Tier), slices.Index(tiers(), a.Tier))
	})
	return met
}

// countEdges counts the new edges between modules, which may be packages, and names those between packages.
func countEdges(r *report.ReviewPlan) (edges int, packageEdges []string) {
	for _, edge := range r.NewEdges {
		if edge.Between == betweenPackages {
			packageEdges = append(packageEdges, edge.From+" → "+edge.To)
		}
		if edge.Between == betweenModules || r.ModulesFrom == owners.FromPackages {
			edges++
		}
	}
	return edges, packageEdges
}

func (d *Diff) deleted() (n int) {
	for _, f := range d.Files {
		if f.Status == report.StatusDeleted {
			n++
		}
	}
	return n
}

// isRootManifest reports whether a file declares the root's package or workspace. Lock files do not.
func isRootManifest(file string) bool {
	return slices.Contains([]string{
		"package.json", "pnpm-workspace.yaml", "lerna.json", "deno.json", "go.mod", "go.work", "Cargo.toml",
		"pyproject.toml", "setup.py", "setup.cfg", "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle",
		"settings.gradle.kts", "CMakeLists.txt", "meson.build", "MODULE.bazel", "Gemfile", "composer.json", "Package.swift",
	}, file) || (path.Dir(file) == "." && slices.Contains([]string{".sln", ".slnx", ".csproj"}, path.Ext(file)))
}
