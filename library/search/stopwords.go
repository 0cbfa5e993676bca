package search

import (
	"strings"
	"sync"

	"github.com/skillconform/skillconform/library/internal/hashtable"
)

// stopWords carry grammar or courtesy and no subject. They are spelt as the
// splitter leaves them: lower case, without accents, cut at apostrophes.
const stopWords = `
a about above after again against all almost already also always am an and another any anyone anything are aren around as at
be because been before being below between both but by can cannot could couldn d did didn do does doesn doing don done down during
e each either else etc even ever every everything few for from further g get gets getting got had hadn has hasn have haven having he
hello her here hers hey hi him his how however i if in into is isn it its itself just let ll m many may maybe me might more most much must
my myself neither no nor not nothing now of off oh ok okay on once only onto or other others our ours out over own per please
quite rather re really s same shall she should shouldn so some someone something sorry still such sure t than thank thanks that the their
theirs them then there these they this those though through thus to too under until up upon us use used uses using ve very via
was wasn we were weren what whatever when whenever where whether which while who whom whose why will with within without won would wouldn
yeah yes yet you your yours

а без бы был была были было быть в вам вас во вот все вы да для до его ее если есть еще же за и из или их к как когда кто ли меня мне
мой мы на нам нас не нет но ну о об он она они от по пожалуйста при привет с со спасибо так там то тут ты у уже что чтобы эта эти это этот я

au aux avec ce ces cette dans de des du elle en est et il je l la le les merci mes mon ne nous ou par pas pour que qui sont sur un une vous
al como con del el es esta este gracias las lo los mi para por se su una y
ao da das dos em nao obrigado um uma che di gli grazie
auf aus bei bitte danke dem den der die ein eine einen einer fur ich im ist mit nicht oder sie sind und von wie wir zu zum zur

的 了 和 与 或 是 在 我 你 请 吗 一个 一下 一些 为什 什么 他们 以及 但是 你们 你好 使用 可以 可能 因为 如何 如果 已经 帮我 应该 怎么 怎样 我们 我想 我的 我要
所以 时使 没有 现在 用于 谢谢 这个 这些 这是 这样 还是 进行 适用 通过 那个 需要 好的 请帮
の を に は が と で も や 감사 니다 습니 합니 입니 세요 해주 주세 하는 하고 에서 으로 위한 사용 있는 어떻 떻게 을 를 이 가 및 수 때
`

var stopSet = sync.OnceValue(func() *hashtable.Table[struct{}] {
	var set hashtable.Table[struct{}]
	var spelling [maxWord + keyPadding]byte
	for word := range strings.FieldsSeq(stopWords) {
		set.At(keyOf(append(spelling[:0], word...)))
	}
	return &set
})
