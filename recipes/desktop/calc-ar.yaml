application: LibreOffice Calc
tags: ["group:office"]
locale: ar-EG
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: calc-budget-ar
    command: soffice --norestore --nologo --nolockcheck --language=ar ~/budget.fods
    home: calc/budget
    steps:
      - {wait_for: 'role=toggle button[name="الملاح"]'}
      - {press: Shift+ArrowRight}
      - {press: Shift+ArrowRight}
      - {click: 'role=toggle button[name="الملاح"]'}
    items:
      - {id: calc-001-ar, translates: calc-001, instruction: اجعل هذه المبالغ تعرض رقمًا إضافيًا بعد الفاصلة, target: إضافة مكان عشري}
      - {id: calc-002-ar, translates: calc-002, instruction: هذه الأرقام مبالغ مالية، فاعرضها مع علامة الدولار, target: عملة}
      - {id: calc-003-ar, translates: calc-003, instruction: اعرض القيم المحددة على أنها أجزاء من مئة, target: نسبة مئوية}
      - {id: calc-004-ar, translates: calc-004, instruction: أبرِز الأرقام المحددة بخط أثقل, target: ثخين}
      - {id: calc-005-ar, translates: calc-005, instruction: ظلّل هذه الخلايا الثلاث بالأصفر, target: لون الخلفية}
      - {id: calc-006-ar, translates: calc-006, instruction: اجعل المحتوى الطويل يكمل في سطر ثانٍ داخل خليته, target: لف النص}
      - {id: calc-007-ar, translates: calc-007, instruction: ادفع المحتوى إلى الحافة العليا لخلاياه, target: محاذاة إلى أعلى}
      - {id: calc-008-ar, translates: calc-008, instruction: أريد أن أرى هذه الأشهر الثلاثة في رسم بياني بالأعمدة, target: رسم بياني}
      - {id: calc-009-ar, translates: calc-009, instruction: ضع أسهمًا منسدلة على العناوين لأخفي الصفوف غير المطابقة, target: مرشح تلقائي}
      - {id: calc-010-ar, translates: calc-010, instruction: أبقِ العناوين ظاهرة وأنا أمرّر إلى الأسفل, target: جمّد الصفوف و الأعمدة}
      - {id: calc-011-ar, translates: calc-011, instruction: احفظ للبنك نسخة ثابتة التنسيق تُفتح في Acrobat, target: صدّر مباشرة بنسق بي دي أف}
      - {id: calc-012-ar, translates: calc-012, instruction: اترك ملاحظة للمحاسب على هذه الخلية, target: تعليق}
      - {id: calc-013-ar, translates: calc-013, instruction: التقط مظهر هذه الخلايا لأطبّقه بالفرشاة على غيرها, target: استنسخ}
      - {id: calc-014-ar, translates: calc-014, instruction: ابحث عن الأخطاء الكتابية في أسماء البنود, target: الإملاء}
      - {id: calc-015-ar, translates: calc-015, instruction: احسب مجموع الأرقام المحددة بسرعة, target: Select Function}
      - {id: calc-016-ar, translates: calc-016, instruction: حدّد النص الذي يُطبع في أعلى كل صفحة وأسفلها, target: الرؤوس و التذييلات}
      - {id: calc-017-ar, translates: calc-017, instruction: تصفّح مجموعة القصاصات الفنية في اللوحة الجانبية, target: 'role=toggle button[name="المعرض"]'}
      - {id: calc-018-ar, translates: calc-018, instruction: بدّل اللوحة الجانبية إلى قائمة العمليات التي يمكن للصيغ حسابها, target: 'role=toggle button[name="الدوال"]'}
      - {id: calc-019-ar, translates: calc-019, instruction: باستخدام اللوحة الجانبية، انتقل إلى آخر خلية في كتلة البيانات هذه, target: ينتقل إلى الخلية الموجودة عند نهاية مجال البيانات الحالي، و التي يُمكنك تمييزها باستخدام زر مجال البيانات.}
      - {id: calc-020-ar, translates: calc-020, instruction: انتهيت من لوحة الملاح، فأخفِها بعلامة × الصغيرة الخاصة بها, target: أغلق كدس الشريط الجانبي}
      - {id: calc-021-ar, translates: calc-021, instruction: افتح القائمة التي تضم المجاميع الفرعية وقواعد التحقق وتجميع الصفوف, target: بيانات}
      - {id: calc-022-ar, translates: calc-022, instruction: افتح القائمة التي أتنقل منها بين المستندات المفتوحة, target: نافذة}
      - {id: calc-023-ar, translates: calc-023, instruction: أنشئ جدولة تقاطعية تفاعلية تلخّص التكاليف, target: جدول محوري}
      - {id: calc-024-ar, translates: calc-024, instruction: أرني كيف ستبدو الصفحات على الورق قبل أن أستهلك أي ورقة, target: معاينة الطباعة}
      - {id: calc-025-ar, translates: calc-025, instruction: ارسم أسهمًا من الخلايا التي تدخل في حساب هذه الخلية, absent: true, target: تتبع العناصر السابقة}
      - {id: calc-026-ar, translates: calc-026, instruction: ابدأ تسجيل خطواتي لأعيد تشغيلها الشهر القادم, absent: true, target: سجّل الماكرو}
