/**
 * The commonest articles, prepositions, pronouns, auxiliaries and question words of each language, by its
 * ISO code. They tell what language a text is in, and are the stop words of a query in that language.
 */
export const FUNCTION_WORDS = {
  en: `a about am an and any are as at be been being but by can could d did do does for from had has have he her
    him his how i if in into is it its ll m me my of on or our re s she should so some such t than that the
    their them then there these they this those to ve was we were what when where which who whom whose why will
    with would you your`,
  ca: `a al als amb aquest aquesta com d de del dels el els en és està ha hi i l la les més no on per perquè
    però qual quan que què qui quin quina s se són també un una va`,
  cs: `a aby ale bude by byl byla bylo co do jak jako je jeho jsem jsou k kde kdo kdy když která které který
    na nebo není o od po pro proč při s se si také to u v ve z za ze že`,
  da: `af at blev de dem den der det du efter eller en er et for fra han har havde hun hvad hvem hvilke hvilken
    hvor hvordan hvorfor hvornår i ikke jeg kan med men mig og også om på sig skal som til var ved vi`,
  de: `aber als am an auch auf aus bei beim bis da das dass dem den der des die diese diesem diesen dieser dieses
    du durch ein eine einem einen einer eines er es für gab gibt haben hat hatte hatten ich ihr ihre ihren ihrer
    im in ins ist kann können man mein meine meinem meinen meiner mich mir mit muss nach nicht noch nur oder
    sein seine seinem seinen seiner sich sie sind so soll um und uns vom von vor wann war waren warum was
    welche welchem welchen welcher welches wem wen wenn wer werden wessen wie wir wird wo wodurch wofür woher
    wohin womit woran worauf woraus worden worin wovon wozu wurde wurden zu zum zur über`,
  eo: `al ankaŭ aŭ de en estas estis ĉu kaj ke kiam kie kiel kio kiu kun la mi ne por pri sed tio vi`,
  es: `a al como con cual cuando cuál cuáles cuándo cuánto cuántos cómo de del donde dónde el en era es esta
    este está están fue fueron ha han hay la las le lo los me mi muy más no o para pero por porque que quien
    quién qué se sin sobre son su sus un una y ya`,
  et: `aga ei et ja ka kas kes kui kuidas kus mida miks millal mis ning oli oma on see seda selle või`,
  eu: `baina bat da dago dira ditu du dute edo ere eta ez hau hori noiz nola non nor zen zer zergatik ziren`,
  fi: `ei että hän ja joka jos kanssa kuin kuinka kuka kun miksi mikä milloin minä missä miten mitä mutta myös
    oli olivat on ovat se sekä sen tai tämä`,
  fr: `a au aux avec c ce ces cet cette combien comment d dans de des du elle en est et il ils j je l la le les
    leur ma mais mes mon n ne nous on ont ou où par pas pour pourquoi qu quand que quel quelle quelles quels qui
    quoi s sa se ses son sont sur un une vous y à était été être`,
  ga: `ach ag agus an ar atá bhfuil bhí cad cathain conas cá cé go i is le leis mé na ní níl seo sin sé sí tá`,
  hu: `a az azt csak de egy ez ezt hogy hogyan hol is kell ki meg melyik mi mikor mint miért már még nem vagy
    van volt és`,
  id: `ada adalah akan apa atau bagaimana dalam dan dari dengan di ini itu juga kapan ke mana mengapa oleh pada
    saya siapa sudah tidak untuk yang`,
  it: `a al alla anche che chi ci come con cosa da dal dalla degli dei del della delle di dove e era gli ha hanno
    ho i il in l la le lo ma nel nella non o per perché più quale quali quando quanti quanto questa questo si
    sono su sul sulla un una uno è`,
  lt: `apie ar aš bet buvo iki ir iš jis kad kada kai kaip kas kodėl kur nuo su tai yra į`,
  nl: `aan als bij dan dat de deze die dit door een en er geen had heb hebben heeft het hij hoe hoeveel ik in is
    je kan maar met mijn moet naar niet nog of om ook op te tot uit van voor waar waarom wanneer waren was wat
    we welk welke werd wie worden wordt ze zijn`,
  no: `at av ble de dem den der det du eller en er et etter for fra hadde han har hun hva hvem hvilke hvilken
    hvor hvordan hvorfor i ikke jeg kan med meg men når og også om på seg skal som til var ved vi å`,
  pl: `a aby ale być był była było co czy dla dlaczego do gdzie i jak jaki jakie jest już kiedy kto która które
    który lub na nie o od oraz po przez przy się są to w z za ze że`,
  pt: `a ao aos as com como da das de do dos e em era esta este está eu foi foram já mais mas meu minha na nas
    no nos não o onde os ou para pela pelo por porque quais qual quando quanto que quem se sem seu sua são tem
    um uma à é`,
  ro: `a al ale au care ce cine cu cum când că de din este fost în la mai nu o pe pentru prin sau se sunt să un
    unde unei unui și şi`,
  sr: `ali bio da do gde gdje i ili iz je kada kako kao ko koja koje koji na nije od sa se su sve što šta tko u
    za zašto`,
  sv: `att av blev de den det du där efter eller en ett från för hade han har hon hur i inte jag kan med men mig
    när och också om på sig ska som till vad var varför vem vi vid vilka vilken vilket är`,
  tr: `ama ben bir bu da daha de değil gibi hangi için ile kadar kaç kim mi mı nasıl ne neden nedir nerede
    olan olarak ve veya çok şu`,
  ru: `а бы был была были было в во вы где да для до его ее если есть её же за зачем и из или их к как какая
    какие какое какой когда которые который кто ли мы на не но о об он она они от по почему при с сколько со
    так у уже чем что чтобы это этот я`,
  uk: `або але був була були було в він вона вони від де для до з за й коли на не по про скільки та також у
    хто це цей чи чому що щоб я як який які є і із`,
  bg: `аз без беше в във да е за защо и или как като кога кой който къде към на не от по при с са се си със
    това този че ще`,
  'sr-cyrl': `али био да до где за зашто и из или када како као ко која које који на није од са се су у што
    шта је`,
  ar: `أن أو أي أين إلى إن التي الذي بعد تم ذلك على عن في قد كان كانت كل كم كيف لا لم لماذا ما ماذا متى مع من
    هذا هذه هل هو هي`,
  fa: `آن از است اما این با برای به بود تا در را شد شده هم و چرا چه چگونه کجا که یا یک`,
  hi: `इस एक और कब कहाँ का कि किस की के कैसे को कौन क्या क्यों था थी थे ने पर भी में यह वह से है हैं`,
  ne: `अनि कसरी कहाँ कहिले किन छ छन् तर त्यो थियो पनि मा यो र लागि हो`,
  el: `από για δεν είναι η ήταν θα και με μια να ο οι ποια ποιο ποιος που πού πότε πώς σε στη στην στο τα τη
    την της τι το τον του των ένα`,
  he: `אבל או איזה איך איפה אל אם אני את גם הוא היא היה זה זו יש כי כל כמה לא למה מה מי מתי עד על עם של`,
  hy: `այդ այս բայց ե էր է ենք են եւ ինչ իսկ որ ով ու և`,
  ta: `அது அந்த இது இந்த என்ன எப்படி ஏன் ஒரு மற்றும் யார்`,
};
