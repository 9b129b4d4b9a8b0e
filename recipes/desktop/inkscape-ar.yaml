application: Inkscape
tags: ["group:graphics"]
locale: ar-EG
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: inkscape-regatta-ar
    command: inkscape --with-gui --actions=select-by-id:boat1,boat2,boat3 ~/regatta.svg
    home: inkscape/regatta
    steps:
      - wait_for: role=page tab
    items:
      - id: inkscape-001-ar
        translates: inkscape-001
        instruction: رتّب القوارب الثلاثة بحيث تستقر قيعانها على مستوى واحد
        target: تراصف الأطراف السفلى
      - id: inkscape-002-ar
        translates: inkscape-002
        instruction: اجعل قمم الأشرعة الثلاثة على ارتفاع واحد
        target: تراصف الأطراف العليا
      - id: inkscape-003-ar
        translates: inkscape-003
        instruction: ضع القوارب في عمود واحد بحيث تقع مراكزها بعضها فوق بعض تمامًا
        target: توسيط على المحور العمودي
      - id: inkscape-004-ar
        translates: inkscape-004
        instruction: اترك فراغًا متساويًا من الماء بين كل قارب والقارب المجاور له
        target: Distribute horizontally with even horizontal gaps.
      - id: inkscape-005-ar
        translates: inkscape-005
        instruction: بعثر القوارب في مواضع عشوائية
        target: Randomize centers in both dimensions.
      - id: inkscape-006-ar
        translates: inkscape-006
        instruction: باعد بين الأشكال المحددة بالقدر الذي يمنع أحدها من تغطية الآخر
        target: تحريك الكائنات قليلا لتجنّب تداخل علب الإحاطة
      - id: inkscape-007-ar
        translates: inkscape-007
        instruction: اعكس القوارب كما في المرآة لتبحر في الاتجاه الآخر
        target: Flip Horizontal
      - id: inkscape-008-ar
        translates: inkscape-008
        instruction: اقلب القوارب رأسًا على عقب كانعكاسها في الماء
        target: Flip Vertical
      - id: inkscape-009-ar
        translates: inkscape-009
        instruction: ضع هذه العناصر أمام كل ما عداها في طبقتها
        target: Raise to Top
      - id: inkscape-010-ar
        translates: inkscape-010
        instruction: أرسل التحديد خلف جميع الكائنات الأخرى
        target: Lower to Bottom
      - id: inkscape-011-ar
        translates: inkscape-011
        instruction: حافظ على النسب عندما أكتب مقاسًا جديدًا
        target: اقفل العرض والارتفاع
      - id: inkscape-012-ar
        translates: inkscape-012
        instruction: امنع الحدود من أن تزداد سماكة عندما أكبّر القوارب
        target: تحجيم عرض الحاشية
      - id: inkscape-013-ar
        translates: inkscape-013
        instruction: من اللوحة الجانبية، اجعل القوارب مفرغة بلا لون في داخلها
        target: لا طلاء
      - id: inkscape-014-ar
        translates: inkscape-014
        instruction: املأ القوارب بلون يتلاشى من المركز نحو الخارج
        target: تدرج قطري
      - id: inkscape-015-ar
        translates: inkscape-015
        instruction: اكتب رمز اللون الدقيق المأخوذ من دليل الهوية
        target: Hexadecimal RGBA value of the color
      - id: inkscape-016-ar
        translates: inkscape-016
        instruction: اجعل ألوان القوارب تتداخل بالضرب مع ما يقع تحتها
        target: طبيعي
      - id: inkscape-017-ar
        translates: inkscape-017
        instruction: اربط القوارب الثلاثة في كائن واحد يتحرك ككتلة واحدة
        target: جمّع
      - id: inkscape-018-ar
        translates: inkscape-018
        instruction: أخرج هذا الملصق على الورق
        target: اطبع
      - id: inkscape-019-ar
        translates: inkscape-019
        instruction: ارسم نجمة خماسية في السماء
        target: إنشاء نجوم ومضلّعات
      - id: inkscape-020-ar
        translates: inkscape-020
        instruction: اعرف المسافة بين صاريين
        target: Measure objects
      - id: inkscape-021-ar
        translates: inkscape-021
        instruction: احمِ كل ما في طبقة Boats من التعديل غير المقصود
        target: قفل أو إلغاء قفل الطبقة الحالية
      - id: inkscape-022-ar
        translates: inkscape-022
        instruction: اجعل الكائنات المسحوبة تلتصق بالأدلة والزوايا القريبة
        target: Toggle snapping on/off
      - id: inkscape-023-ar
        translates: inkscape-023
        instruction: أوقف عملية تتبع الصورة النقطية الجارية
        target: Stop
        absent: true
      - id: inkscape-024-ar
        translates: inkscape-024
        instruction: أخرج الرمز المختار من مكتبة الرموز
        target: Remove from Symbols
        absent: true
  - name: inkscape-menu-ar
    command: inkscape --with-gui --actions=select-by-id:dishes ~/menu.svg
    home: inkscape/menu
    steps:
      - wait_for: role=page tab
      - press: F8
    items:
      - id: inkscape-027-ar
        translates: inkscape-027
        instruction: وسّط كل سطر في قائمة الأطباق
        target: محاذاة إلى اليسار
        tags: ["ui_type:icon"]
      - id: inkscape-029-ar
        translates: inkscape-029
        instruction: باعد بين الحروف أكثر
        target: Spacing
        tags: ["ui_type:text"]
      - id: inkscape-030-ar
        translates: inkscape-030
        instruction: اعرض حجم الخط بالمليمتر بدلًا من الوحدة الحالية
        target: pt
        tags: ["ui_type:text"]
      - id: inkscape-031-ar
        translates: inkscape-031
        instruction: في قائمة الكائنات، ارفع dishes مرتبة واحدة لتصبح فوق prices
        target: Move the selection up in the stack order
      - id: inkscape-032-ar
        translates: inkscape-032
        instruction: تخلّص من العنصر المظلل في قائمة الكائنات
        target: Delete selected items
      - id: inkscape-033-ar
        translates: inkscape-033
        instruction: أدخل مقدار إزاحة النص إلى الأسفل
        target: Vertical displacement (relative) or position (absolute)
      - id: inkscape-034-ar
        translates: inkscape-034
        instruction: امسح الأرقام التي كتبتها في لوحة التحويل
        target: إعادة القيم القياسية في الباب الحالي
      - id: inkscape-035-ar
        translates: inkscape-035
        instruction: أخفِ طبقة Words بأكملها مؤقتًا
        target: Toggle current layer visibility
      - id: inkscape-036-ar
        translates: inkscape-036
        instruction: اجعل النص المحدد نصف شفاف
        target: role=spin button[name="الشفافية"]
      - id: inkscape-037-ar
        translates: inkscape-037
        instruction: أمِل عرض لوحة الرسم 15 درجة دون تغيير العمل نفسه
        target: Rotation. (Also Ctrl+Shift+Scroll)
      - id: inkscape-038-ar
        translates: inkscape-038
        instruction: ارسم طبقًا مستديرًا بجوار الفنجان
        target: Create circles, ellipses and arcs
      - id: inkscape-039-ar
        translates: inkscape-039
        instruction: أضف لفّة تدور نحو الخارج لتكون دوامة بخار
        target: إنشاء حلزون
      - id: inkscape-040-ar
        translates: inkscape-040
        instruction: خذ عينة من أصفر الفنجان لاستخدامها في النص
        target: اختيار الألوان من الصورة
      - id: inkscape-041-ar
        translates: inkscape-041
        instruction: اسكب اللون في الفراغ المغلق داخل مقبض الفنجان
        target: Fill bounded areas
      - id: inkscape-042-ar
        translates: inkscape-042
        instruction: انتقل إلى الأداة التي تتيح إضافة ورقة ثانية لظهر القائمة
        target: Create and edit document pages
      - id: inkscape-043-ar
        translates: inkscape-043
        instruction: اكتب تغييراتي على القرص
        target: احفِظ
      - id: inkscape-044-ar
        translates: inkscape-044
        instruction: اعرض شيفرة SVG الخام التي وراء هذا النص
        target: محرّر XML
      - id: inkscape-045-ar
        translates: inkscape-045
        instruction: أزل التحديد من الصفحة واحتفظ به في الحافظة
        target: قصّ
      - id: inkscape-046-ar
        translates: inkscape-046
        instruction: حوّل القياس الذي أخذته للتو إلى خطوط إرشاد
        target: To guides
        absent: true
      - id: inkscape-047-ar
        translates: inkscape-047
        instruction: استبدل الكلمة الجديدة بكل ما عثر عليه البحث من مطابقات
        target: Replace all
        absent: true
