application: LibreOffice Writer
tags: ["group:office"]
locale: ja-JP
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: writer-report-ja
    command: soffice --norestore --nologo --nolockcheck --language=ja ~/inspection.fodt
    home: writer/report
    steps:
      - {wait_for: 'role=toggle button[name="ナビゲーター"]'}
      - {press: ArrowDown}
      - {press: ArrowDown}
      - {press: Shift+End}
      - {click: 'role=toggle button[name="ナビゲーター"]'}
    items:
      - {id: writer-001-ja, translates: writer-001, instruction: 選んだ語句を、読める状態のまま線で消したい, target: 取り消し線}
      - {id: writer-002-ja, translates: writer-002, instruction: 平方メートルの2のように、選んだ文字を小さく上に上げる, target: 上付き}
      - {id: writer-003-ja, translates: writer-003, instruction: この行に黄色の蛍光ペンを引いて, target: 蛍光ペンの色}
      - {id: writer-004-ja, translates: writer-004, instruction: 選んだ語句を赤い字にする, target: フォントの色}
      - {id: writer-005-ja, translates: writer-005, instruction: 行の両側の端がきれいにそろうようにしたい, target: 両端揃え}
      - {id: writer-006-ja, translates: writer-006, instruction: この段落の頭に黒丸を付けて項目にする, target: 箇条書き}
      - {id: writer-007-ja, translates: writer-007, instruction: この段落をダブルスペースにしたい, target: 行間}
      - {id: writer-008-ja, translates: writer-008, instruction: 見えない空白やタブ、段落の終わりを見えるようにして, target: 編集記号}
      - {id: writer-009-ja, translates: writer-009, instruction: ここから先を新しいページで始める, target: 改ページ}
      - {id: writer-010-ja, translates: writer-010, instruction: 傷んだ板の写真を入れたい, target: 'role=push button[name="画像"]'}
      - {id: writer-011-ja, translates: writer-011, instruction: 3行4列のマス目を新しく入れる, target: 'role=push button[name="表"]'}
      - {id: writer-012-ja, translates: writer-012, instruction: このページの下端に出典を記したい, target: 脚注}
      - {id: writer-013-ja, translates: writer-013, instruction: リンク先にできるよう、この場所に名前を付ける, target: 'role=push button[name="ブックマーク"]'}
      - {id: writer-014-ja, translates: writer-014, instruction: 「boards」をすべて「planks」に変えたい, target: 検索と置換}
      - {id: writer-015-ja, translates: writer-015, instruction: 別の場所に貼れるよう、選んだ語句をここから抜き取る, target: 切り取り}
      - {id: writer-016-ja, translates: writer-016, instruction: 報告書を紙に出して, target: 印刷}
      - {id: writer-017-ja, translates: writer-017, instruction: 選んだ語句に手で付けた飾りを取り除く, target: 消去}
      - {id: writer-018-ja, translates: writer-018, instruction: Summary の章をまるごと Findings の後ろへ動かしたい, target: 'Moves the selected heading, and the text below the heading, down one heading position in the Navigator and in the document. To move only the selected heading and not the text associated with the heading, hold down Ctrl, and then click this icon.'}
      - {id: writer-019-ja, translates: writer-019, instruction: あとで戻れるよう、ナビゲーターでここに一時的な目印を留める, target: 現在のカーソル位置に、覚え止めを付けます。覚え止めは 5 つまで設定できます。設定した覚え止めの位置にジャンプするには、ナビゲーション アイコンをクリックし、表示される ナビゲーション ウィンドウ上で 覚え止め アイコンをクリックしてから、前の または 次の ボタンをクリックします。}
      - {id: writer-020-ja, translates: writer-020, instruction: ナビゲーターで、脚注と本文中のその印との間を行き来する, target: 脚注と脚注アンカーを移動します。}
      - {id: writer-021-ja, translates: writer-021, instruction: サイドパネルを用紙サイズと余白の設定に切り替える, target: 'role=toggle button[name="ページ"]'}
      - {id: writer-022-ja, translates: writer-022, instruction: 出来合いの図版集をサイドパネルに出して, target: 'role=toggle button[name="ギャラリー"]'}
      - {id: writer-023-ja, translates: writer-023, instruction: 文字数の集計、マクロ、オプションがあるメニューを開く, target: ツール}
      - {id: writer-024-ja, translates: writer-024, instruction: チェック欄付きのアンケートを作るためのメニューを開く, target: フォーム}
      - {id: writer-025-ja, translates: writer-025, instruction: 選んだ文を音声で読み上げて, absent: true, target: 音声読み上げ}
      - {id: writer-026-ja, translates: writer-026, instruction: 宛先リストの次の人あての文面を確認したい, absent: true, target: 次の差し込み印刷の項目}
