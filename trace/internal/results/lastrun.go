package results

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/lapse"
	"github.com/tracemark/tracemark/trace/internal/typed"
)

func verdictOf(run lapse.Run) trace.Verdict {
	v, _ := typed.Read(run.Result)
	return v
}

// decide returns the run that was written last. Where that is in doubt, it takes the worse one.
// runs is in the order of [lapse.RunsOf], and is not empty.
func decide(runs []lapse.Run) lapse.Run {
	var lasts []lapse.Run
	for len(runs) > 0 {
		size := 1
		for size < len(runs) && runs[0].Logged && runs[size].Path == runs[0].Path {
			size++
		}
		// A Result that was left open says nothing against a log.
		v, understood := typed.Read(runs[0].Result)
		if isOpen := v == trace.NotRun && understood; runs[0].Logged || !isOpen || len(runs) == 1 ||
			runs[0].Written.Compare(slices.MaxFunc(runs[1:], byWriting).Written) > 0 {
			lasts = append(lasts, lastOfLog(runs[:size]))
		}
		runs = runs[size:]
	}
	last := lasts[0]
	for _, run := range lasts[1:] {
		if supersedes(run, last) {
			last = run
		}
	}
	return last
}

func byWriting(a, b lapse.Run) int { return a.Written.Compare(b.Written) }

// byDate compares the dates that two runs give. It is 0 unless both give one.
func byDate(a, b lapse.Run) int {
	dateA := typed.DateIn(a.Text)
	dateB := typed.DateIn(b.Text)
	switch {
	case dateA == "" || dateB == "" || dateA == dateB:
		return 0
	case dateA > dateB:
		return 1
	}
	return -1
}

// lastOfLog returns the last of one file's rows, by date or else by place. A row that was written after that one
// may be a new run or an old one corrected, so it decides only if it is no better.
func lastOfLog(rows []lapse.Run) lapse.Run {
	last := rows[0]
	for _, row := range rows[1:] {
		if byDate(row, last) >= 0 {
			last = row
		}
	}
	chosen := last
	for _, row := range rows {
		isWorse := verdictOf(row).Overrides(verdictOf(chosen))
		isRepeat := verdictOf(row) == verdictOf(chosen) && byDate(row, last) >= 0
		if byWriting(row, last) > 0 && (isWorse || (isRepeat && byWriting(row, chosen) > 0)) {
			chosen = row
		}
	}
	return chosen
}

// supersedes compares the last runs of two places.
func supersedes(run, other lapse.Run) bool {
	written := byWriting(run, other)
	dated := byDate(run, other)
	switch {
	case written*dated < 0:
		if verdictOf(run) == verdictOf(other) {
			return dated > 0
		}
	case written != 0:
		return written > 0
	case dated != 0:
		return dated > 0
	case run.Path == other.Path && run.Line > other.Line:
		return true
	}
	return verdictOf(run).Overrides(verdictOf(other))
}
