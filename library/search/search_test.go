package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/skill"
)

type emptyCorpus struct{}

func (emptyCorpus) Totals() Totals                                { return Totals{} }
func (emptyCorpus) AppendPostings(to []Posting, _ Term) []Posting { return to }
func (emptyCorpus) Lengths(uint32) Lengths                        { return Lengths{} }
func (emptyCorpus) Compare(a, b uint32) int                       { return cmp.Compare(a, b) }

func found(docs []Document, mode Mode, text string) []string {
	var names []string
	best := 0.0
	for hit := range Rank(extend(emptyCorpus{}, docs), Query{Text: text, Mode: mode}) {
		if !hit.OutclassedBy(best) {
			names, best = append(names, docs[hit.Doc].Name), max(best, hit.Score)
		}
	}
	return names
}

var shelf = []Document{
	{Name: "invoice-audit", Description: "Reconcile supplier invoices against purchase orders.", Body: "Flag duplicates. Export with ledgerctl."},
	{Name: "hive-care", Description: "Inspect beehives for varroa mites in spring.", WhenToUse: "A colony swarms or the queen is lost."},
	{Name: "skillsearch", Description: "Install, wire and uninstall skillsearch."},
	{Name: "tidy", Description: "Sort, rename and move files in a folder."},
	{Name: "do-it", Description: "Motivational speeches. Do not use for wedding toasts."},
	{Name: "zh", Description: "核对供应商发票并生成对账报告。"},
	{Name: "ja", Description: "会議の議事録を要約してメールで共有します。"},
	{Name: "ko", Description: "고객의 환불 요청을 검토하고 영수증을 확인합니다."},
	{Name: "ru", Description: "Проверяет договоры аренды и считает платежи за жильё."},
	{Name: "fr", Description: "Préparer la crème brûlée et les pâtisseries."},
	{Name: "documents", Description: "Merge PDF files written by C++ programs."},
}

// padded adds skills that are about nothing in any prompt here.
func padded(docs []Document, size int) []Document {
	docs = slices.Clone(docs)
	for n := len(docs); n < size; n++ {
		docs = append(docs, Document{Name: fmt.Sprintf("filler-x%d", n), Description: fmt.Sprintf("Work on topic%d and change its files.", n)})
	}
	return docs
}

func TestAPromptFindsItsSkillAloneInALibraryOfAnySize(t *testing.T) {
	large := extend(emptyCorpus{}, padded(shelf, 5000))
	for prompt, want := range map[string]string{
		"Can you reconcile this supplier's invoice?":                             "invoice-audit",
		"reconciling the INVOICES of suppliers":                                  "invoice-audit",
		"ｒｅｃｏｎｃｉｌｅ ｓｕｐｐｌｉｅｒ ｉｎｖｏｉｃｅｓ":                                            "invoice-audit",
		"my colony lost its queen":                                               "hive-care",
		"uninstall skillsearch":                                                  "skillsearch",
		"sort and rename everything in this folder":                              "tidy",
		"请帮我核对这些供应商的发票":                                                          "zh",
		"昨日の会議の議事録を要約して":                                                         "ja",
		"환불 요청 영수증 확인":                                                           "ko",
		"проверь договор аренды жилья":                                           "ru",
		"creme brulee patisserie":                                                "fr",
		"cre\u0300me bru\u0302le\u0301e":                                         "fr",
		"merge the PDFs from my c++ program":                                     "documents",
		strings.Repeat("log line 17\n", 9000) + "inspect the beehives for mites": "hive-care",
	} {
		own := slices.IndexFunc(shelf, func(doc Document) bool { return doc.Name == want })
		for _, mode := range []Mode{Automatic, Deliberate} {
			for _, docs := range [][]Document{shelf[own : own+1], shelf} {
				if got := found(docs, mode, prompt); !slices.Equal(got, []string{want}) {
					t.Errorf("%.60q in mode %d among %d: got %q; want %s", prompt, mode, len(docs), got, want)
				}
			}
		}
		if hits := slices.Collect(Rank(large, Query{Text: prompt})); len(hits) != 1 || int(hits[0].Doc) != own {
			t.Errorf("%.60q in a large library: got %d hits; want %s alone", prompt, len(hits), want)
		}
	}
}

func TestATurnNeedsMoreThanASearch(t *testing.T) {
	for prompt, want := range map[string]string{
		"varroa":                       "hive-care",
		"ledgerctl":                    "invoice-audit",
		"duplicates":                   "invoice-audit",
		"do-it":                        "do-it",
		"send the invoice to my uncle": "invoice-audit",
		"发票":                           "zh",
	} {
		if got := found(shelf, Deliberate, prompt); !slices.Equal(got, []string{want}) {
			t.Errorf("a search for %q: got %q; want %s", prompt, got, want)
		}
		if got := found(shelf, Automatic, prompt); got != nil {
			t.Errorf("a turn with %q: got %q; want nothing", prompt, got)
		}
	}
}

func TestSmallTalkFindsNothing(t *testing.T) {
	for _, prompt := range []string{"", "?!", "thanks, that works", "rename the file", "write a wedding toast", "谢谢，可以了", "ありがとうございます"} {
		if got := found(shelf, Automatic, prompt); got != nil {
			t.Errorf("%q: got %q", prompt, got)
		}
	}
}

func TestALongPromptNeedsMoreThanAFewOrdinaryWords(t *testing.T) {
	docs := []Document{{Name: "mailers", Description: "Design a customer campaign.", Body: "Review the strategy with the team. Track each customer campaign."}}
	const prompt = "My sourdough is dense and gummy at seventy percent hydration. A customer of the bakery wants a design with rye and spelt, " +
		"and the team has no strategy for the oven, the starter or the proofing basket."
	if got := found(docs, Automatic, prompt); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestAFormatFindsTheSkillForItsKind(t *testing.T) {
	docs := append(slices.Clone(shelf), Document{Name: "pptx", Description: "Build decks."}, Document{Name: "cutter", Description: "Trim a video."})
	for prompt, want := range map[string]string{"make a powerpoint": "pptx", "trim holiday.mkv": "cutter"} {
		if got := found(docs, Automatic, prompt); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q; want %s", prompt, got, want)
		}
	}
}

func TestAWordAndItsSynonymAreOneWord(t *testing.T) {
	docs := []Document{
		{Name: "postgres-tuning", Description: "Tune slow queries and indexes."},
		{Name: "to-markdown", Description: "Convert an Excel spreadsheet, with each picture as an image."},
	}
	for prompt, want := range map[string][]string{"fix my postgres": {"postgres-tuning"}, "my kids excel at school": nil, "I get the picture": nil} {
		if got := found(docs, Automatic, prompt); !slices.Equal(got, want) {
			t.Errorf("%q: got %q; want %q", prompt, got, want)
		}
	}
}

func TestAPromptWithAWholeNameFindsItsSkill(t *testing.T) {
	docs := []Document{
		{Name: "translate", Description: "Translate text between languages."},
		{Name: "deploy", Description: "Deploy the app to production."},
		{Name: "kubernetes", Description: "Operate clusters."},
	}
	for prompt, want := range map[string][]string{
		"translate this to French": {"translate"},
		"deploy to staging":        {"deploy"},
		"my kubernetes pod keeps crashing with OOMKilled in the staging namespace": {"kubernetes"},
		"those savings translate into cheaper groceries for pensioners in Lisbon":  nil,
	} {
		if got := found(docs, Automatic, prompt); !slices.Equal(got, want) {
			t.Errorf("%q: got %q; want %q", prompt, got, want)
		}
	}
}

func TestAnExactNameComesFirst(t *testing.T) {
	docs := []Document{
		{Name: "pdf-tables", Description: "PDF tables from a PDF, as PDF.", Body: "PDF PDF PDF"},
		{Name: "pdf", Description: "Documents."},
	}
	if got := found(docs, Deliberate, "PDF"); len(got) == 0 || got[0] != "pdf" {
		t.Errorf("got %q", got)
	}
}

func TestWordsThatAllSkillsShareDoNotBringInTheOthers(t *testing.T) {
	var docs []Document
	for _, subject := range []string{"glacier surveys", "violin repairs", "harbour permits"} {
		docs = append(docs, Document{Name: subject, Description: "Official company procedure and checklist for " + subject})
	}
	if got := found(docs, Automatic, "official company procedure checklist for violin repairs"); !slices.Equal(got, []string{"violin repairs"}) {
		t.Errorf("got %q", got)
	}
}

func TestJudgeScoresAsIfInTheCorpus(t *testing.T) {
	query := Query{Text: "reconcile supplier invoices"}
	scores := Judge(extend(emptyCorpus{}, shelf[2:]), query, shelf[:2])
	want := slices.Collect(Rank(extend(emptyCorpus{}, shelf), query))[0].Score
	if !slices.Equal(scores, []float64{want, 0}) {
		t.Errorf("got %v; want %v and 0", scores, want)
	}
}

func TestFuse(t *testing.T) {
	hit := func(name, origin string, score float64) Candidate {
		return Candidate{Origin: origin, Name: name, Score: score}
	}
	memory := func(name string, score float64) Candidate {
		return Candidate{Name: name, Track: skill.TrackMemory, Score: score}
	}
	type hits = []Candidate
	for name, c := range map[string]struct {
		limit         int
		local, remote hits
		want          string
	}{
		"by score":                        {2, hits{hit("a", "", 3), hit("b", "", 1)}, hits{hit("c", "hub/c", 2)}, "a c"},
		"the disk stands for its origin":  {2, hits{hit("a", "", 3), hit("kept", "hub/k", 1)}, hits{hit("offered", "hub/k", 5)}, "kept a"},
		"one name, two origins":           {2, hits{hit("a", "hub/a", 1)}, hits{hit("a", "clawhub/a", 2)}, "a a"},
		"a skill put there by hand stays": {2, hits{hit("a", "", 1)}, hits{hit("a", "hub/a", 2)}, "a"},
		"an irrelevant offer":             {2, nil, hits{hit("a", "hub/a", 0)}, ""},
		"a slot for the skill track":      {2, hits{memory("m", 4), memory("n", 3), memory("o", 2)}, hits{hit("s", "hub/s", 1)}, "m s"},
		"no slot to give":                 {1, hits{memory("m", 4), hit("s", "", 1)}, nil, "m"},
		"nothing but memories":            {2, hits{memory("m", 4), memory("n", 3), memory("o", 2)}, nil, "m n"},
	} {
		var names []string
		for _, fused := range Fuse(c.limit, c.local, c.remote, func(c Candidate) Candidate { return c }) {
			names = append(names, fused.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s: got %q; want %q", name, got, c.want)
		}
	}
}

func TestEveryListedWordIsFoundInItsList(t *testing.T) {
	for _, list := range [][]string{everydayList(), ordinaryList()} {
		for _, word := range list {
			if !hasStem(list, stem(word)) {
				t.Errorf("%q is out of order, or its stem %q begins otherwise", word, stem(word))
			}
		}
	}
}

func TestWordsEndWhereAReaderWouldEndThem(t *testing.T) {
	var s splitter
	for text, want := range map[string]string{
		"A b,,C9":                 "a b c9",
		"C++ c# F# x+y #tag c+++": "c++ c# f# x y tag c++",
		"naïve—cafés.":            "naive cafes",
		"pdf发票核对pdf 发 x":          "pdf 发票 票核 核对 pdf 发 x",
		"a\xffb":                  "a b",
	} {
		s.split(text)
		got := make([]string, len(s.words))
		for n := range got {
			got[n] = s.spelling(n)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q; want %s", text, got, want)
		}
	}
}
