package steps

import (
	"fmt"
	"slices"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

var faults = map[string]catalogstub.Fault{
	"the download is dropped":        {Kind: catalogstub.Dropped, Route: catalogstub.Download},
	"the download gets HTTP 500":     {Kind: catalogstub.ServerError, Route: catalogstub.Download},
	"the download is cut short":      {Kind: catalogstub.Cut, Route: catalogstub.Download},
	"the download is not a zip":      {Kind: catalogstub.Nonsense, Route: catalogstub.Download},
	"the download hangs":             {Kind: catalogstub.Hang, Route: catalogstub.Download},
	"the hub is unreachable":         {Kind: catalogstub.Dropped, Source: catalogstub.Hub},
	"ClawHub is unreachable":         {Kind: catalogstub.Dropped, Source: catalogstub.ClawHub},
	"skillhub.cn is unreachable":     {Kind: catalogstub.Dropped, Source: catalogstub.SkillHubCN},
	"all catalogues hang":            {Kind: catalogstub.Hang},
	"all catalogues trickle":         {Kind: catalogstub.Trickle},
	"all catalogues rate-limit":      {Kind: catalogstub.RateLimited},
	"all catalogues answer nonsense": {Kind: catalogstub.Nonsense},
	"the fault is lifted":            {},
}

func (w *world) catalogSteps() []definition {
	return []definition{
		define(`the host's catalogue offers {text}(?: with (.+))?`, func(name, traits string) error {
			return w.offer(w.host, w.skill(name), traits)
		}, NeedsCatalog),
		define(`the {who}'s catalogue offers {text} too`, func(who, name string) error { return w.publish(w.party(who), w.skill(name)) }, NeedsCatalog),
		define(`the host's catalogue offers two more skills on the subject of {text}`, w.offersRivals, NeedsCatalog),
		define(`the {who}'s catalogue withdraws {text}`, func(who, name string) error {
			offer := w.skill(name).Offer
			return w.party(who).Catalog.Withdraw(w.ctx, offer.Source, offer.ID)
		}, NeedsCatalog),
		define(`((?:the download|the hub|ClawHub|skillhub\.cn|all catalogues|the fault) .+)`, w.setFault, NeedsCatalog),
		define(`the host has met the outage`, func() error { return w.faultWasMet("the host never asked that catalogue") }, NeedsCatalog),
		define(`the host has downloaded (once|twice)`, w.hasDownloaded, NeedsCatalog),
		define(`the host searches for {text}, and neither serves nor installs it`, w.passesOver, NeedsCatalog),
	}
}

func newOffer(skill *fixture.Skill, traits string) error {
	skill.Offer = fixture.NewOffer(skill.Name)
	if traits == "" {
		return nil
	}
	return skill.Offer.Give(skill.Name, traits)
}

func (w *world) offer(p *party, skill *fixture.Skill, traits string) error {
	if w.live() {
		skill.Prompt = w.LivePrompt
		return nil
	}
	if err := newOffer(skill, traits); err != nil {
		return err
	}
	return w.publish(p, skill)
}

func (w *world) publish(p *party, skill *fixture.Skill) error {
	listing, err := skill.Listing()
	if err != nil {
		return err
	}
	return p.Catalog.Publish(w.ctx, listing)
}

func (w *world) offersRivals(name string) error {
	for _, rival := range []string{"bookkeeping", "accountancy"} {
		if err := w.offer(w.host, fixture.About(rival, w.skill(name).Description), ""); err != nil {
			return err
		}
	}
	return nil
}

func (w *world) setFault(sentence string) error {
	fault, ok := faults[sentence]
	if !ok {
		return fmt.Errorf("no fault is called %q", sentence)
	}
	return w.host.Catalog.SetFault(w.ctx, fault)
}

// requests counts those of the host that meet a condition.
func (w *world) requests(meets func(catalogstub.Request) bool) (int, error) {
	log, err := w.host.Catalog.Requests(w.ctx)
	return len(slices.DeleteFunc(log, func(r catalogstub.Request) bool { return !meets(r) })), err
}

func (w *world) downloads() (int, error) {
	return w.requests(func(r catalogstub.Request) bool { return r.Route == catalogstub.Download })
}

// faultWasMet keeps a host from passing a fault that it never met.
func (w *world) faultWasMet(otherwise string) error {
	met, err := w.requests(func(r catalogstub.Request) bool { return r.Fault != "" })
	if err == nil && met == 0 {
		return outcome.Inconclusive("%s, so it never met the fault", otherwise)
	}
	return err
}

func (w *world) hasDownloaded(times string) error {
	count, err := w.downloads()
	if err == nil && count != map[string]int{"once": 1, "twice": 2}[times] {
		return outcome.Fail("one download of each version", fmt.Sprint(count, " downloads"), "the host downloaded an unchanged skill again")
	}
	return err
}

func (w *world) passesOver(name string) error {
	skill := w.skill(name)
	isSearch := func(r catalogstub.Request) bool {
		return r.Source == skill.Offer.Source && r.Route == catalogstub.Search
	}
	before, err := w.requests(isSearch)
	if err != nil {
		return err
	}
	served, err := w.ask(w.host, skill.Prompt)
	if err != nil {
		return err
	}
	if skill.Traces(served) > 0 {
		return outcome.Fail("no "+name, describe(served), "the host served a skill that its catalogue flags as %s", skill.Offer.Flag)
	}
	if after, err := w.requests(isSearch); err != nil {
		return err
	} else if after == before {
		return outcome.Inconclusive("the host did not search the catalogue, so it never saw the flagged hit")
	}
	return w.holdsCopies("no", name)
}
