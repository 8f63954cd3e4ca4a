"""The words that a sketch understands. In each table the order breaks ties.

A word matches whole, with or without a final s. One that ends in * matches as a stem. Chinese and Japanese
words match anywhere. An underscore stands for a space or a hyphen.
"""

from media_jobs.backends.sketch.words import Lexicon

SIDES = Lexicon(
    inside="int i/e interior intérieur innen инт интерьер 内景 室内 屋内 內景 内",
    outside="ext est exterior extérieur aussen нат экст натура 外景 室外 屋外 外",
)

TIMES = Lexicon(
    dawn="dawn sunrise daybreak first_light early_morning aube aurore morgengrauen morgendämmerung "
    "sonnenaufgang amanecer alba madrugada рассвет* 夜明け 明け方 早朝 黎明 清晨 拂晓",
    dusk="dusk sunset sundown twilight evening magic_hour golden_hour crépuscule soir soirée abend* "
    "dämmerung sonnenuntergang atardecer anochecer ocaso закат* сумерк* вечер* 夕 黄昏 黃昏 傍晚",
    night="night midnight moonlight moonlit nuit minuit nacht mitternacht noche medianoche ноч* 夜 晚",
    day="day morning afternoon noon daylight jour matin tag morgen día mañana tarde день утро 昼 朝 日 白天",
)

ROOMS = Lexicon(
    car="car truck taxi cab van chevy jeep limo* pickup cockpit voiture auto wagen coche машин* автомобил* "
    "車 车",
    stairs="stair* steps escalier treppe* escalera лестниц* 階段 楼梯",
    corridor="corridor hallway hall passage* tunnel aisle airplane plane train bus couloir flur gang "
    "pasillo коридор* 廊下 走廊",
    kitchen="kitchen galley cuisine küche cocina кухн* 台所 キッチン 厨房",
    bedroom="bedroom guest_room s_room dorm* nursery motel hotel_room chambre schlafzimmer dormitorio "
    "habitación спальн* 寝室 卧室",
    ward="hospital ward clinic infirmary hôpital krankenhaus больниц* палат* 病院 病室 医院",
    bathroom="bathroom restroom washroom toilet salle_de_bain* bad badezimmer baño ванн* 浴室",
    church="church chapel cathedral temple église kirche iglesia церк* храм* 教会 教堂",
    theatre="theat* cinema auditorium lecture_hall classroom class court courtroom stage big_top circus "
    "ballroom klasse* aula кино* театр* класс* 教室 劇場 剧院",
    office="office study bank savings precinct newsroom lab laboratory bureau büro oficina despacho офис* "
    "кабинет* 事務所 オフィス 会社 办公室",
    bar="bar pub saloon tavern diner cafe restaurant club kneipe бар кафе ресторан* 喫茶 居酒屋 酒吧 餐厅",
    shop="shop store library market grocery checkout archive pharmacy magasin bibliothèque laden tienda "
    "biblioteca магазин* библиотек* 店 図書館 图书馆",
    store="basement cellar attic garage warehouse barn shed shack stable storage storeroom workshop "
    "boathouse hangar factory keller sótano подвал* склад* 倉庫 地下室 仓库",
    cell="cell jail prison dungeon gefängnis cárcel тюрьм* 牢 监狱",
    cave="cave cavern mine grotte höhle cueva пещер* 洞",
    lamp_room="lamp_room lantern_room lighthouse phare leuchtturm faro маяк* 灯台 灯塔",
    dining="dining* salle_à_manger esszimmer comedor столов* 食堂",
    lounge="living_room lounge parlo* salon wohnzimmer гостин* 居間 客厅",
)

LANDS = Lexicon(
    underwater="underwater sous_l'eau unterwasser под_водой 水中 水下",
    lighthouse="lighthouse phare leuchtturm faro маяк* 灯台 灯塔",
    deck="deck trawler ship fishing_boat yacht ferry палуб* 甲板",
    rooftop="roof* balcony toit dach azotea tejado крыш* 屋上 屋顶",
    cemetery="cemetery graveyard churchyard grave cimetière friedhof cementerio кладбищ* 墓",
    harbour="harbo* dock pier jetty quay wharf marina port slipway quai hafen puerto muelle порт причал* 港 "
    "码头",
    sea="sea ocean beach shore* coast* cliff* bay island boat reef rocks causeway mer plage meer strand mar "
    "playa мор* пляж* берег* 海 浜",
    river="river* lake* pond creek stream swamp pool canal bridge rivière lac fluss río lago рек* озер* 川 "
    "湖 河",
    forest="forest wood* jungle tree grove orchard path trail forêt bois wald bosque лес лесу 森 林",
    mountains="mountain* hill* valley ridge peak canyon montagne berg* gebirge montaña горы горах 山",
    desert="desert dune wasteland wüste desierto пустын* 砂漠 沙漠",
    fair="circus carnival fair fairground big_top stage tent camp campsite cirque zirkus circo цирк* "
    "サーカス",
    church="church chapel cathedral église kirche iglesia церк* 教会 教堂",
    street="street town city downtown alley* avenue blvd boulevard square plaza sidewalk village market "
    "store shop bank hospital school university college campus station hotel office building bar cafe diner "
    "rue ville strasse stadt dorf calle ciudad pueblo улиц* город* 街 町 通り 城市",
    road="road* highway freeway motorway lane car truck parking driveway route autobahn landstrasse "
    "carretera camino дорог* шоссе 道 路",
    house="house home cottage cabin farmhouse mansion shack porch door doorway yard backyard garden patio "
    "trailer maison jardin haus garten casa дом* двор* 家 庭 房",
    field="field meadow farm* pasture park prairie moor champ feld wiese campo поле парк* 野原 畑 田 公園",
)

#: What a description can add to any place.
FEATURES = Lexicon(
    rain="rain raining rainy rainstorm downpour drizzle storm stormy thunderstorm pluie pleut orage regen "
    "regnet lluvia llueve tormenta дожд* ливень гроза 雨 嵐",
    snow="snow* blizzard neige schnee* nieve снег* 雪",
    fog="fog foggy mist misty brouillard brume nebel niebla туман* 霧 雾",
    lightning="lightning thunder* éclair blitz relámpago молни* 雷",
    fire="campfire bonfire fireplace flame ablaze on_fire the_fire a_fire feu feuer fuego костер* огонь 炎 "
    "篝火",
    car="car truck taxi chevy jeep pickup voiture coche машин* 車 车",
    boat="*boat ship ferry dinghy skiff canoe trawler bateau schiff barco лодк* корабл* 船 舟",
    driving="drives driving at_the_wheel conduit fährt conduce за_рулем 運転 开车",
    aboard="aboard rows rowing oar in_the_boat in_a_boat in_his_boat in_her_boat stern tiller",
    table="table desk counter dinner breakfast tisch mesa стол столом столе テーブル 机 桌",
    bed="bed pillow bett cama кроват* ベッド 床上",
    floor="floor ground boden suelo полу",
    door="door doorway porte tür puerta двер* ドア 扉 门",
    tree="tree oak arbre baum árbol дерев* 木 树",
    crowd="crowd* audience townsfolk townspeople people guests mourners students soldiers congregation "
    "foule menge multitud толп* 群衆 人群",
    person="he she man woman boy girl figure someone stranger homme femme elle mann frau hombre mujer он "
    "она мужчина женщина 男 女 彼 他 她",
)

POSES = Lexicon(
    run="run running sprint* race racing dash dashes chase chasing flee* rush* bolts charges hurries court "
    "rennt läuft corre беж* бег* 走る 走っ 跑",
    walk="walk* enter entering exit leaves stroll* pace pacing stride approach* crosses climb* wander* "
    "follow drags march* trudg* wade wading heads steps arrive marche entre geht kommt camina entra идет "
    "идут вход* выход* 歩 入る 走",
    sit="sit sitting seated sat eat eating rowing assis* s'assoit sitzt setzt sentad* sienta сид* садит* 座 "
    "坐",
    lie="lie lying lays asleep sleep sleeping in_bed collapse* unconscious sprawl* couché* allongé* dort "
    "liegt schläft tumbad* acostad* duerme леж* спит 寝て 寝る 横たわ 躺 睡",
    kneel="kneel* crouch* squat* duck bends agenouill* kniet arrodilla* колен* ひざまず しゃが 跪 蹲",
    point="points pointing aim aiming reach reaches reaching shows gestures montre zeigt señala указыва* "
    "指さ 指着",
    wave="waves_to waves_at waves_goodbye waving raises cheer cheering salutes winkt saluda машет 手を振 "
    "挥手",
    hold="hold holding carries carrying read reading lifts picks takes offers hands opens tient hält "
    "sostiene держ* чита* 持 拿",
    talk="talk talking speaks says asks tells explains parle spricht sagt habla dice говор* 話 说",
    stand="stand standing stood waits stops debout steht de_pie стоит 立 站",
)

MOODS = Lexicon(
    glad="smil* laugh* grin* happy chuckl* delight* souri* rit lächelt lacht sonríe ríe улыба* смеет* 笑",
    angry="angry anger furious glare* shout* yell* scowl* snarl* colère wütend furios* кричит зло* 怒",
    shocked="shock* gasp* scream* terrif* afraid scared stunned surpris* startl* horr* stares erschr* grita "
    "испуг* 驚 惊",
    sad="sad sadly cries crying tears sob sobbing weep* grie* triste pleure traurig weint llora плач* "
    "груст* 泣 哭",
    asleep="asleep sleep sleeping unconscious eyes_closed dort schläft duerme спит 眠 睡",
)

OBJECTS = Lexicon(
    lantern="lantern lamp candle torch flashlight flame wick match lanterne laterne linterna vela фонар* "
    "свеч* 灯",
    paper="letter note paper page map newspaper telegram card envelope document contract poem ticket lettre "
    "brief carta письм* записк* 手紙 地図 信",
    book="book logbook log notebook diary journal ledger livre buch libro книг* 书",
    phone="phone cellphone telephone screen radio handy teléfono телефон* 電話 手机",
    photo="photo* picture portrait foto фото* 写真 照片",
    key="key clé clef schlüssel llave ключ* 鍵 钥匙",
    ring="a_ring the_ring wedding_ring gold_ring coin bague anillo кольц* 指輪 戒指",
    clock="clock wristwatch a_watch his_watch her_watch pocket_watch compass gauge dial barometer horloge "
    "uhr reloj часы 時計 钟",
    cup="cup mug coffee tea drink a_glass tasse taza чашк* カップ 杯",
    gun="gun pistol revolver rifle pistolet pistole pistola пистолет* 銃 枪",
    knife="knife blade dagger sword couteau messer cuchillo нож ナイフ 刀",
)

MOVES = Lexicon(
    push="push_in pushes_in zoom_in zooms_in dolly_in move_in",
    pull="pull_back pulls_back pull_out zoom_out zooms_out",
    pan="we_pan pan_to pan_across pan_left pan_right camera_pans panning tracking",
)

#: What a name says about its bearer.
PEOPLE = Lexicon(
    child="boy girl kid child baby little garçon fillette junge mädchen niño niña мальчик девочка 少年 少女 "
    "孩",
    old="old elder* grand* granny vieux vieille alte* oma opa abuel* старик старуха бабушка дедушка 老",
    woman="she woman girl lady mother mom mum mrs ms miss madam* sister aunt wife daughter queen witch "
    "nurse waitress grandm* granny femme mère frau mutter señora mujer madre женщина мать девочка 女 母 ann "
    "anne beth mildred margaret ruth jane kate grace rose alice claire eve helen karen susan sarah hannah "
    "elizabeth mary lucy emily amy sally nancy betty jenny molly zoe chloe marie julie sophie ines ingrid "
    "iris agnes edith esther rachel carmen isabel carol janet joan nell maeve wren maud june ellen jill",
    man="man boy mr sir father dad brother uncle husband son king joshua luca noah ezra papa папа никита "
    "илья",
)

MANNERS = Lexicon(
    thought="thought think* thinking inner pense* denkt piensa дума* мысл* 心",
    radio="radio phone filtered electronic tv speaker intercom comm* transmission static robot* funk радио "
    "電話",
    shout="shout* yell* scream* loud* roar* bellow* cri crie schreit grita* крич* 叫 喊",
    whisper="whisper* quiet* soft* murmur* mutter* sotto hushed chuchot* flüster* susurr* шепот* шепч* 囁 "
    "小声",
    off="off o.s o.p os op v.o vo offscreen unseen voice_over hors_champ за_кадром 画外",
)
