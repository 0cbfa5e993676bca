package defect

import (
	"slices"

	"github.com/skillconform/skillconform/library/engine"
)

func managerAnswerDefects() []Defect {
	return []Defect{
		define("listing-without-state", "lists every skill as served").
			breaks("M1").spares("M2").by(eachListed(func(e *engine.Entry) { e.State, e.ShadowedBy = engine.StateServed, nil })),
		define("listing-without-format", "does not say which skills are flat files").
			breaks("M1").spares("M2").by(eachListed(func(e *engine.Entry) { e.Format = "" })),
		define("ranks-off-by-one", "gives each root the rank of the next").
			breaks("M1").spares("M2").by(afterManage(func(_ engine.ManageRequest, result *engine.ManageResult) {
			for i := 1; i < len(result.Roots); i++ {
				result.Roots[i-1].Rank, result.Roots[i].Rank = result.Roots[i].Rank, result.Roots[i-1].Rank
			}
		})),
		define("inspect-winner-last", "shows the files of a name from the highest rank down").
			breaks("M2").spares("M4").by(afterManage(func(_ engine.ManageRequest, result *engine.ManageResult) { slices.Reverse(result.Details) })),
		define("preview-unlimited", "shows the whole body as its preview").
			breaks("M2").spares("M4").by(beforeManage(func(req *engine.ManageRequest) { req.Preview = -1 })),
		define("validate-without-reason", "calls every broken file invalid, and says no more").
			breaks("M6").spares("M2").by(afterManage(func(_ engine.ManageRequest, result *engine.ManageResult) {
			for i := range result.Problems {
				result.Problems[i].Message, result.Problems[i].Remedy = "invalid skill", ""
			}
		})),
		define("validate-files-only", "says nothing of ignored folders and unreadable roots").
			breaks("M6").spares("M2").by(afterManage(func(_ engine.ManageRequest, result *engine.ManageResult) {
			result.Problems = where(result.Problems, func(p engine.Problem) bool { return matching(`\.md$`)(p.Path) })
		})),
	}
}

func beforeManage(change func(*engine.ManageRequest)) mistake {
	return onManage(func(h host, req engine.ManageRequest) (engine.ManageResult, error) {
		change(&req)
		return h.manage(req)
	})
}

// afterManage sees the calls that succeed.
func afterManage(change func(engine.ManageRequest, *engine.ManageResult)) mistake {
	return onManage(func(h host, req engine.ManageRequest) (engine.ManageResult, error) {
		result, err := h.manage(req)
		if err == nil {
			change(req, &result)
		}
		return result, err
	})
}
