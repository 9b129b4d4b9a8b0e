application: LibreOffice Impress
tags: ["group:office"]
locale: ar-EG
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: impress-ferry-ar
    command: soffice --norestore --nologo --nolockcheck --language=ar ~/ferry.fodp
    home: impress/ferry
    steps:
      - {wait_for: 'role=toggle button[name="الملاح"]'}
    items:
      - {id: impress-001-ar, translates: impress-001, instruction: شغّل العرض من بدايته, target: ابدأ من الشريحة الأولى}
      - {id: impress-002-ar, translates: impress-002, instruction: اصنع شريحة ثانية مطابقة لهذه, target: كرر الشريحة}
      - {id: impress-003-ar, translates: impress-003, instruction: احذف هذه الصفحة من العرض, target: احذف الشريحة}
      - {id: impress-004-ar, translates: impress-004, instruction: أضف صفحة فارغة بعد هذه, target: شريحة جديدة}
      - {id: impress-005-ar, translates: impress-005, instruction: ضمِّن مقطعًا مصوّرًا للعبّارة, target: وسائط}
      - {id: impress-006-ar, translates: impress-006, instruction: أضف رسمًا بيانيًا حقيقيًا مبنيًا على البيانات, target: رسم بياني}
      - {id: impress-007-ar, translates: impress-007, instruction: رتّب أسعار التذاكر في صفوف وأعمدة, target: جدول}
      - {id: impress-008-ar, translates: impress-008, instruction: ارسم إطارًا أكتب فيه تعليقًا بجانب الأعمدة, target: صندوق نص}
      - {id: impress-009-ar, translates: impress-009, instruction: ارسم شكلًا بيضاويًا حول أطول عمود, target: بيضاوي}
      - {id: impress-010-ar, translates: impress-010, instruction: أضف فقاعة كلام, target: أشكال التعليقات التفسيرية}
      - {id: impress-011-ar, translates: impress-011, instruction: ضع شارة خماسية الرؤوس على سنة الرقم القياسي, target: أشكال النجوم}
      - {id: impress-012-ar, translates: impress-012, instruction: ارسم مكعبًا مجسّمًا, target: كائنات ثلاثية الأبعاد}
      - {id: impress-013-ar, translates: impress-013, instruction: صِل بين عمودين بخط يبقى ملتصقًا بهما عند تحريكهما, target: الموصلات}
      - {id: impress-014-ar, translates: impress-014, instruction: ألغِ آخر تغيير, target: تراجع}
      - {id: impress-015-ar, translates: impress-015, instruction: حمّل عرض العام الماضي من القرص, target: افتح}
      - {id: impress-016-ar, translates: impress-016, instruction: اختر من اللوحة الجانبية كيف تفسح الشريحة المجال للتي تليها, target: 'role=toggle button[name="انتقال الشرائح"]'}
      - {id: impress-017-ar, translates: impress-017, instruction: أظهِر اللوحة الجانبية التي تجعل الأعمدة تدخل طائرة واحدًا تلو الآخر, target: 'role=toggle button[name="متحرك"]'}
      - {id: impress-018-ar, translates: impress-018, instruction: اسرد كل الشرائح وعناصرها بأسمائها في اللوحة الجانبية, target: 'role=toggle button[name="الملاح"]'}
      - {id: impress-019-ar, translates: impress-019, instruction: تخلّص من شريط الصور المصغّرة, target: أغلق اللوحة}
      - {id: impress-020-ar, translates: impress-020, instruction: اختر من القرص صورة فوتوغرافية لتكون خلفية هذه الشريحة, target: أدرج صورة...}
      - {id: impress-021-ar, translates: impress-021, instruction: أخفِ في هذه الشريحة أشكال القالب، مثل الشريط الأخضر, target: كائنات الرئيسية}
      - {id: impress-022-ar, translates: impress-022, instruction: افتح القائمة التي أتمرّن منها على توقيت العرض, target: 'role=menu[name="عرض الشرائح"]'}
      - {id: impress-023-ar, translates: impress-023, instruction: راجع الشرائح بحثًا عن أخطاء كتابية, target: الإملاء}
      - {id: impress-024-ar, translates: impress-024, instruction: أنشئ نسخة يستطيع المجلس قراءتها في Acrobat, target: صدّر مباشرة بنسق بي دي أف}
      - {id: impress-025-ar, translates: impress-025, instruction: أخبرني كم كلمة في العرض كله, absent: true, target: عدد الكلمات}
      - {id: impress-026-ar, translates: impress-026, instruction: ادعُ زميلًا ليعمل معي على هذا عبر الإنترنت, absent: true, target: شارك}
