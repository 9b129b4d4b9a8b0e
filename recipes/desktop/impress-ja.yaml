application: LibreOffice Impress
tags: ["group:office"]
locale: ja-JP
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: impress-ferry-ja
    command: soffice --norestore --nologo --nolockcheck --language=ja ~/ferry.fodp
    home: impress/ferry
    steps:
      - {wait_for: 'role=toggle button[name="ナビゲーター"]'}
    items:
      - {id: impress-001-ja, translates: impress-001, instruction: 発表を一番初めから流す, target: 先頭のスライドから開始}
      - {id: impress-002-ja, translates: impress-002, instruction: これとまったく同じスライドをもう1枚作って, target: スライドの複製}
      - {id: impress-003-ja, translates: impress-003, instruction: このページを発表から取り除く, target: スライドの削除}
      - {id: impress-004-ja, translates: impress-004, instruction: この後ろに空のページを1枚足したい, target: 新しいスライド}
      - {id: impress-005-ja, translates: impress-005, instruction: フェリーの動画を埋め込みたい, target: メディア}
      - {id: impress-006-ja, translates: impress-006, instruction: データから描かれる本物のグラフを入れる, target: グラフ}
      - {id: impress-007-ja, translates: impress-007, instruction: 運賃を行と列に並べて載せたい, target: 表}
      - {id: impress-008-ja, translates: impress-008, instruction: 棒の横に、ひとこと書き込める枠を作る, target: テキストボックス}
      - {id: impress-009-ja, translates: impress-009, instruction: いちばん高い棒を丸で囲みたい, target: 楕円}
      - {id: impress-010-ja, translates: impress-010, instruction: 漫画のせりふのような枠を付ける, target: 吹き出しシェイプ}
      - {id: impress-011-ja, translates: impress-011, instruction: 最高記録の年に、とがった角が5つあるバッジを付けて, target: 星型シェイプ}
      - {id: impress-012-ja, translates: impress-012, instruction: 立体のキューブを描きたい, target: 3Dオブジェクト}
      - {id: impress-013-ja, translates: impress-013, instruction: 動かしても離れない線で2本の棒をつなぐ, target: コネクター}
      - {id: impress-014-ja, translates: impress-014, instruction: 直前の変更を取り消して, target: 元に戻す}
      - {id: impress-015-ja, translates: impress-015, instruction: 去年の発表をディスクから読み込む, target: 開く}
      - {id: impress-016-ja, translates: impress-016, instruction: スライドが次へ移るときの効果をサイドパネルで選びたい, target: 'role=toggle button[name="画面切り替え"]'}
      - {id: impress-017-ja, translates: impress-017, instruction: 棒を1本ずつ飛び込ませるためのサイドパネルを出して, target: 'role=toggle button[name="アニメーション"]'}
      - {id: impress-018-ja, translates: impress-018, instruction: すべてのスライドとその中の図形を、名前でサイドパネルに一覧表示する, target: 'role=toggle button[name="ナビゲーター"]'}
      - {id: impress-019-ja, translates: impress-019, instruction: 縮小画像が並んだ欄を消したい, target: ペインを閉じる}
      - {id: impress-020-ja, translates: impress-020, instruction: このスライドの背後一面に敷く写真をディスクから選ぶ, target: 画像の挿入...}
      - {id: impress-021-ja, translates: impress-021, instruction: 緑の帯などテンプレート側の図形を、このスライドでは隠す, target: マスタースライドのオブジェクト}
      - {id: impress-022-ja, translates: impress-022, instruction: 時間配分のリハーサルができるメニューを開く, target: スライドショー}
      - {id: impress-023-ja, translates: impress-023, instruction: スライドに綴りの間違いがないか確かめて, target: スペルチェック}
      - {id: impress-024-ja, translates: impress-024, instruction: 議会の人が Acrobat で読めるコピーを作る, target: PDFとして直接エクスポート}
      - {id: impress-025-ja, translates: impress-025, instruction: 発表全体の単語数を教えて, absent: true, target: 文字カウント}
      - {id: impress-026-ja, translates: impress-026, instruction: オンラインで一緒に作業するよう同僚を招待したい, absent: true, target: 共有}
